package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Columns are the headings of a table of kubectl get.
type Columns []string

// joined keeps together the headings that have a space in them, for a table whose spaces have been squeezed.
var joined = strings.NewReplacer("LAST S", "LAST_S", "FIRST S", "FIRST_S", "NOMINATED N", "NOMINATED_N", "READINESS G", "READINESS_G", "MIN A", "MIN_A", "MAX U", "MAX_U",
	"ALLOWED D", "ALLOWED_D", "NODE S", "NODE_S", "ACCESS M", "ACCESS_M", "RECLAIM P", "RECLAIM_P")

// ColumnsOf reads a line of headings. For a row that grep has left without them, it gives the usual ones. Otherwise it gives nil.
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
			return strings.Fields("NAMESPACE NAME READY STATUS RESTARTS AGE IP NODE")[2-at : min(8, len(cells)+2-at)], true
		}
	}
	if len(cells) > 4 && strings.HasPrefix(strings.TrimPrefix(cells[1], "Not"), "Ready") && strings.HasPrefix(cells[4], "v1.") {
		return strings.Fields("NAME STATUS ROLES AGE VERSION"), true
	}
	columns = cronJobColumns(cells)
	return columns, columns != nil
}

// isHeading allows for the units of kubectl top, as in CPU(cores).
func isHeading(line string) bool {
	line, _, _ = strings.Cut(line, "(")
	return line == strings.ToUpper(line)
}

// cronJobColumns knows a row by a schedule after its name, and SUSPEND, ACTIVE and two ages after that.
func cronJobColumns(cells []string) Columns {
	at := slices.IndexFunc(cells, func(cell string) bool { return cell[0] == '@' || strings.Trim(cell, "0123456789*,-/") == "" })
	end := slices.IndexFunc(cells, isSuspend)
	if at < 1 || at > 2 || end <= at || end+3 >= len(cells) || !isNumber(cells[end+1]) || strings.Contains(cells[at-1], "=") {
		return nil
	}
	length := 5
	if cells[at] == "@every" {
		length = 2
	} else if cells[at][0] == '@' {
		length = 1
	}
	switch end - at {
	case length:
		return Columns{"NAMESPACE", "NAME", "SCHEDULE", "SUSPEND"}[2-at:]
	case length + 1:
		return Columns{"NAMESPACE", "NAME", "SCHEDULE", "TIMEZONE", "SUSPEND"}[2-at:]
	}
	return nil
}

func isSuspend(cell string) bool { return cell == "True" || cell == "False" || cell == "<unset>" }

// squeezed cuts at any space, and drops the "(5m ago)" of the restarts.
func squeezed(line string) []string {
	cells := strings.Fields(line)
	if at := slices.Index(cells, "ago)"); at > 0 {
		return slices.Delete(cells, at-1, at+1)
	}
	return cells
}

// cells gives nil for a line that is no row. Those to the right of one that is empty or has spaces may be out of place.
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
	if at := slices.Index(c, "LABELS"); at > 0 && len(cells) > 1 {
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
	if at := slices.Index(c, "ROLES"); at > 1 && at < len(cells) && !strings.Contains(cells[at-1], "Ready") && !strings.HasPrefix(cells[at-1], "Unknown") {
		return nil
	}
	return cells
}

// cellAt gives the word just after the space at that offset, if one begins there. It finds a label's column,
// which may be empty or stand to the right of OS-IMAGE.
func cellAt(line string, space int) string {
	if space < 1 || space >= len(line) || line[space-1:space+1] != "  " {
		return ""
	}
	word, _, _ := strings.Cut(line[space+1:], " ")
	return strings.TrimSpace(word)
}

// Fits reports whether the line can be a row.
func (c Columns) Fits(line string) bool { return c.cells(line) != nil }

// Table reads one, from its headings or its first row.
func Table(text string) Reading {
	var columns Columns
	var rows []*field
	var headings string
	at := 0
	for line := range strings.Lines(text) {
		row := &field{at: at + len(line) - len(strings.TrimLeft(line, " \t"))}
		if at += len(line); columns == nil {
			isRow := false
			if columns, isRow = ColumnsOf(strings.TrimSpace(line)); !isRow {
				headings = line
				continue
			}
		}
		cells := columns.cells(line)
		for i, cell := range cells[:min(len(cells), len(columns))] {
			if columns[i] == "NAME" { // kubectl get all puts the kind first
				cell = kube.NameIn(cell)
			}
			if columns[i] == "ZONE" && len(cells) != len(columns) {
				cell = cellAt(line, strings.Index(headings, " ZONE"))
			}
			row.under = append(row.under, &field{key: columns[i], value: cell, at: row.at})
		}
		if cells != nil {
			rows = append(rows, row)
		}
	}
	switch has := func(column string) bool { return slices.Contains(columns, column) }; {
	case rows == nil:
		return Reading{Remark: "This table has no rows."}
	case has("RESTARTS") && has("STATUS"):
		return podTable(rows, has("NODE"))
	case has("ROLES"):
		return nodeTable(rows)
	case has("SCHEDULE") && has("SUSPEND"):
		return cronJobTable(rows)
	case has("ALLOWED_DISRUPTIONS"), has("ALLOWED-DISRUPTIONS"):
		return budgetTable(rows)
	case has("REASON") && has("MESSAGE"):
		return Reading{Remark: "Of " + words.Count(len(rows), "event") + ", those about scheduling, drains, evictions and disks are explained. The others are passed over."}
	}
	return Reading{Remark: "This table says too little to simulate. Those of nodes, pods, CronJobs, budgets and events are read; for the rest, add -o yaml to the command."}
}

// Without gives a table without the rows of those names. It is "" if no row is left.
func Without(table string, names map[string]bool) (rest string) {
	isLeft := false
	for line := range strings.Lines(table) {
		cells := strings.Fields(line)
		if !slices.ContainsFunc(cells[:min(2, len(cells))], func(cell string) bool { return names[kube.NameIn(cell)] }) {
			columns, isRow := ColumnsOf(strings.TrimSpace(line))
			rest, isLeft = rest+line, isLeft || columns == nil || isRow
		}
	}
	if !isLeft {
		return ""
	}
	return rest
}

// latest keeps each pod's last row, since --watch prints one for every change.
func latest(rows []*field) []*field {
	last := map[string]*field{}
	key := func(row *field) string { return row.get("NAMESPACE").text() + "/" + row.get("NAME").text() }
	for _, row := range rows {
		last[key(row)] = row
	}
	return slices.DeleteFunc(rows, func(row *field) bool { return last[key(row)] != row })
}

func podTable(rows []*field, wide bool) (r Reading) {
	var pending, ailing []string
	rows = latest(rows)
	for _, row := range rows {
		name, status, node := row.get("NAME").text(), row.get("STATUS").text(), row.get("NODE").text()
		ready, all, _ := strings.Cut(row.get("READY").text(), "/")
		phase := "Running"
		switch {
		case status == "Completed" || status == "Succeeded":
			phase = "Succeeded"
		case slices.Contains([]string{"Evicted", "Error", "Failed", "ContainerStatusUnknown"}, status) && row.get("RESTARTS").text() == "0":
			phase, ailing = "Failed", append(ailing, name+" ("+status+")")
		case status == "Pending" && node == "":
			pending = append(pending, name)
		case status != "Running" || ready != all:
			ailing = append(ailing, name+" ("+strings.Replace(status, "Running", "not ready", 1)+")")
		}
		if node == "" {
			continue
		}
		o := row.pod(row.get("NAMESPACE").text(), name, node, phase, nil)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		if status == "Terminating" {
			o.put("metadata.deletionTimestamp", row.say("1970-01-01T00:00:00Z"))
		} else if phase == "Running" && ready != all {
			o.add("status.conditions", row.strs("type", "Ready", "status", "False"))
			if status != "Running" {
				o.add("status.containerStatuses", row.strs("name", "unknown").Put("state.waiting.reason", row.say(strings.TrimPrefix(status, "Init:"))))
			}
		}
		r.Objects = append(r.Objects, o.Node)
	}
	if r.Remark = "The table has " + words.Count(len(rows), "pod") + "."; ailing != nil {
		r.Remark += " In trouble: " + someOf(ailing) + "."
	}
	if r.Warns = pending != nil; r.Warns {
		r.Remark += " Pending: " + someOf(pending) + ". A table does not say why; kubectl describe pod does."
	}
	if !wide {
		r.Remark += " With -o wide it would show their nodes, and they could be simulated."
	}
	return r
}

func nodeTable(rows []*field) (r Reading) {
	isControl := func(row *field) bool {
		roles := row.get("ROLES").text()
		return (strings.Contains(roles, "control-plane") || strings.Contains(roles, "master")) && !strings.Contains(roles, "worker")
	}
	hasWorkers := slices.ContainsFunc(rows, func(row *field) bool { return !isControl(row) })
	for _, row := range rows {
		status, o := row.get("STATUS").text(), header("node", text(row.get("NAME")), kube.FromTable)
		if shown := row.get("LABELS"); shown != nil {
			o.put("metadata.labels", labels(shown))
		}
		for _, role := range strings.Fields(strings.ReplaceAll(row.get("ROLES").text(), ",", " ")) {
			o.put("metadata.labels[node-role.kubernetes.io/"+role+"]", cmp.Or(o.Get("metadata", "labels", "node-role.kubernetes.io/"+role), tree.Str("")))
		}
		o.put("metadata.labels["+kube.LabelZone+"]", text(row.get("ZONE")))
		if isControl(row) && hasWorkers {
			o.add("spec.taints", row.strs("key", "node-role.kubernetes.io/control-plane", "effect", kube.NoSchedule))
		}
		if strings.Contains(status, "SchedulingDisabled") {
			o.put("spec.unschedulable", row.place(tree.Boolean(true)))
		}
		if !strings.HasPrefix(status, "Ready") {
			o.add("status.conditions", row.strs("type", "Ready", "status", "Unknown"))
		}
		if version := row.get("VERSION"); strings.HasPrefix(version.text(), "v1.") {
			o.put("status.nodeInfo.kubeletVersion", text(version))
		}
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "A table shows no node's size, taints or pods. Each is taken to have room for anything and only the pods in the text, the control plane to be tainted if there are workers, and NotReady to mean silent."
	return r
}

func cronJobTable(rows []*field) (r Reading) {
	for _, row := range rows {
		o := header("cronjob", text(row.get("NAME")), kube.FromTable)
		o.take(row, []mapping{{"NAMESPACE", "metadata.namespace", text}, {"SCHEDULE", "spec.schedule", text}, {"TIMEZONE", "spec.timeZone", text}, {"SUSPEND", "spec.suspend", truth}})
		if row.get("TIMEZONE") != nil {
			o.put("metadata.annotations["+ZoneShown+"]", row.say("true"))
		}
		o.put("spec.jobTemplate.spec.template.spec", row.strs("restartPolicy", "Never").With("containers", tree.ListOf(row.strs("name", "unknown", "image", "unknown"))))
		r.Objects = append(r.Objects, row.place(o.Node))
	}
	r.Remark = "A table shows no CronJob's concurrency policy, deadline or pod. Each is taken to allow overlap, and to request nothing."
	return r
}

// ZoneShown marks a CronJob that is known to have no zone if it has none here.
const ZoneShown = "kubewhen/zone-shown"

// budgetTable makes no objects, since it lacks their selectors.
func budgetTable(rows []*field) Reading {
	var blocking []string
	for _, row := range rows {
		if cmp.Or(row.get("ALLOWED_DISRUPTIONS"), row.get("ALLOWED-DISRUPTIONS")).text() == "0" {
			blocking = append(blocking, strings.TrimPrefix(row.get("NAMESPACE").text()+"/"+row.get("NAME").text(), "/"))
		}
	}
	const limit = " A table shows no selectors, so these budgets are not simulated: paste kubectl describe pdb."
	if blocking == nil {
		return Reading{Remark: "Every budget here allows a disruption, so none holds a drain up at the moment." + limit}
	}
	return Reading{Warns: true, Remark: sayBlocking(blocking...) + limit}
}

func sayBlocking(budgets ...string) string {
	return "No disruption is allowed by " + someOf(budgets) + ". A drain waits at any ready pod that such a budget selects, until it has more ready pods or is loosened."
}

func someOf(names []string) string { return words.Some(names, 6) }
