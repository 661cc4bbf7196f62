package printed

import (
	"slices"
	"strings"
)

// Columns are the headings of a table of kubectl get.
type Columns []string

// joined replaces the space inside two-word headings, so that a table can be read even if its column spacing was lost.
var joined = strings.NewReplacer("LAST S", "LAST_S", "FIRST S", "FIRST_S", "NOMINATED N", "NOMINATED_N", "READINESS G", "READINESS_G", "MIN A", "MIN_A", "MAX U", "MAX_U",
	"ALLOWED D", "ALLOWED_D", "NODE S", "NODE_S", "ACCESS M", "ACCESS_M", "RECLAIM P", "RECLAIM_P",
	"MIN-A", "MIN_A", "MAX-U", "MAX_U", "ALLOWED-D", "ALLOWED_D") // Old releases used a dash.

// ColumnsOf reads a line of headings. For a row without headings, such as the output of grep, it returns the default columns. Otherwise it returns nil.
func ColumnsOf(line string) (columns Columns, isRow bool) {
	const longest = 2000
	if len(line) > longest || strings.Contains(line, ": ") {
		return nil, false
	}
	cells := strings.Fields(joined.Replace(line))
	if len(cells) > 1 && slices.Contains([]string{"NAME", "NAMESPACE", "LAST_SEEN", "LASTSEEN"}, cells[0]) && isHeading(line) {
		return cells, false
	}
	cells = squeezed(line)
	for at := 1; at <= 2 && at+3 < len(cells); at++ {
		if ready, all, _ := strings.Cut(cells[at], "/"); isNumber(ready) && isNumber(all) && cells[at+1][0] >= 'A' && cells[at+1][0] <= 'Z' {
			return podColumns(cells, at), true
		}
	}
	if len(cells) > 4 && begins("Ready", "NotReady", "Unknown")(cells[1]) && strings.HasPrefix(cells[4], "v1.") {
		return withLabels(strings.Fields("NAME STATUS ROLES AGE VERSION"), cells), true
	}
	for at := 1; at <= 2 && at+3 < len(cells); at++ { // A PDB sets only one of its two limits.
		if (cells[at] == "N/A" && isPortion(cells[at+1]) || isPortion(cells[at]) && cells[at+1] == "N/A") &&
			isNumber(cells[at+2]) && isAge(cells[at+3]) {
			return withLabels(strings.Fields("NAMESPACE NAME MIN_AVAILABLE MAX_UNAVAILABLE ALLOWED_DISRUPTIONS AGE")[2-at:], cells), true
		}
	}
	columns = cronJobColumns(cells)
	return withLabels(columns, cells), columns != nil
}

// podColumns returns the columns of a pod's row whose READY cell has that index.
func podColumns(cells []string, ready int) Columns {
	const narrow, wide = 6, 8
	columns := strings.Fields("NAMESPACE NAME READY STATUS RESTARTS AGE IP NODE NOMINATED_NODE READINESS_GATES")
	count := min(len(columns), len(cells)+2-ready)
	if count < wide {
		count = narrow
	}
	return withLabels(columns[2-ready:count], cells)
}

// withLabels adds the column of --show-labels if the row ends in labels.
func withLabels(columns Columns, cells []string) Columns {
	if columns == nil || len(cells) <= len(columns) {
		return columns
	}
	if last := cells[len(cells)-1]; last == "<none>" || strings.Contains(last, "=") {
		return append(slices.Clip(columns), "LABELS")
	}
	return columns
}

func isPortion(cell string) bool { return isNumber(strings.TrimSuffix(cell, "%")) }

func isAge(cell string) bool {
	_, known := parseAge(cell)
	return known
}

// isHeading allows for the units of kubectl top, as in CPU(cores).
func isHeading(line string) bool {
	line, _, _ = strings.Cut(line, "(")
	return line == strings.ToUpper(line)
}

// cronJobColumns recognizes a CronJob row. Such a row has a name and a schedule, followed by SUSPEND, ACTIVE and two ages.
func cronJobColumns(cells []string) Columns {
	at := slices.IndexFunc(cells, func(cell string) bool {
		return cell[0] == '@' || strings.Trim(cell, "0123456789*,-/") == "" || isZonePrefix(cell)
	})
	end := slices.IndexFunc(cells, isSuspend)
	if at < 1 || at > 2 || end <= at || end+3 >= len(cells) || !isNumber(cells[end+1]) || strings.Contains(cells[at-1], "=") {
		return nil
	}
	first, length := at, 5
	if isZonePrefix(cells[at]) {
		first++
	}
	if cells[first] == "@every" {
		length = 2
	} else if cells[first][0] == '@' {
		length = 1
	}
	switch end - first {
	case length:
		return Columns{"NAMESPACE", "NAME", "SCHEDULE", "SUSPEND"}[2-at:]
	case length + 1:
		return Columns{"NAMESPACE", "NAME", "SCHEDULE", "TIMEZONE", "SUSPEND"}[2-at:]
	}
	return nil
}

var isZonePrefix = begins("TZ=", "CRON_TZ=")

func isSuspend(cell string) bool { return cell == "True" || cell == "False" || cell == "<unset>" }

// squeezed splits a row at white space, but keeps a restart count such as "3 (5m ago)" in one cell.
func squeezed(line string) []string {
	cells := strings.Fields(line)
	if at := slices.Index(cells, "ago)"); at > 1 {
		return slices.Replace(cells, at-2, at+1, strings.Join(cells[at-2:at+1], " "))
	}
	return cells
}

// cells splits a row, or returns nil if the line is not a row. Cells may be misaligned after a cell that is empty or contains spaces.
func (c Columns) cells(line string) []string {
	cells := squeezed(line)
	if at := slices.Index(c, "SCHEDULE"); at > 0 && at < len(cells) && slices.Contains(c, "SUSPEND") {
		end := slices.IndexFunc(cells, isSuspend)
		if slices.Contains(c, "TIMEZONE") {
			end--
		}
		if end <= at {
			return nil
		}
		cells[at] = strings.Join(cells[at:end], " ")
		cells = slices.Delete(cells, at+1, end)
	}
	if at := slices.Index(c, "LABELS"); at > 0 && len(cells) >= min(len(c), 4) {
		labels := cells[len(cells)-1]
		cells = append(cells, make([]string, max(0, at+1-len(cells)))...)
		cells[at] = labels
	}
	if len(cells) < min(len(c), 4) || strings.HasSuffix(cells[0], ":") || cells[0][0] >= 'A' && cells[0][0] <= 'Z' {
		return nil
	}
	if at := slices.Index(c, "READY"); at > 0 && at < len(cells) && slices.Contains(c, "RESTARTS") && !strings.Contains(cells[at], "/") {
		return nil
	}
	if at := slices.Index(c, "ALLOWED_DISRUPTIONS"); at > 0 && (at >= len(cells) || !isNumber(cells[at])) {
		return nil
	}
	if at := slices.Index(c, "ROLES"); at > 1 && at < len(cells) && !strings.Contains(cells[at-1], "Ready") && !strings.HasPrefix(cells[at-1], "Unknown") {
		return nil
	}
	return cells
}

// cellAt returns the word that starts just after the space at that offset, or "". It is used to read a label column,
// which may be empty or may come after OS-IMAGE, whose values contain spaces.
func cellAt(line string, space int) string {
	if space < 1 || space >= len(line) || line[space-1:space+1] != "  " {
		return ""
	}
	word, _, _ := strings.Cut(line[space+1:], " ")
	return strings.TrimSpace(word)
}

// Fits reports whether the line can be a row.
func (c Columns) Fits(line string) bool { return c.cells(line) != nil }
