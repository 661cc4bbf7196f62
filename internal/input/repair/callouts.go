package repair

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// callout matches the marker that a manual prints at the end of a line, and explains below the example.
var callout = regexp.MustCompile(`(?:^|\s+)(\d\d?|<\d\d?>|\(\d\d?\)|[①-⑳❶-❿])$`)

func isCallout(value string) bool { return callout.FindString(value) == value && value != "" }

// dropCallouts returns a copy of a document's lines without their callouts, and the index of the first line that had one, or -1.
// A number counts as a callout only after a complete value, and only if it continues the sequence of the earlier ones.
func dropCallouts(rows []row) (stripped []row, first int) {
	const cronFields = 5
	stripped, first = slices.Clone(rows), -1
	previous, field := 0, ""
	for i, r := range rows {
		field = cmp.Or(r.key, field) // A plain list item belongs to the key above it.
		if r.item && r.key == "" {
			r.value = strings.TrimSpace(r.Content[1:])
		}
		match := callout.FindStringSubmatch(r.value)
		if r.role != structure || match == nil || !strings.HasSuffix(r.Content, match[1]) {
			continue
		}
		code := strings.TrimSpace(strings.TrimSuffix(r.Content, match[1]))
		value := strings.TrimSpace(strings.TrimSuffix(r.value, match[1]))
		opens := r.key != "" && value == "" && i+1 < len(rows) && (rows[i+1].Indent > r.Indent+2*min(1, strings.Index(r.Content, r.key)) ||
			rows[i+1].item && rows[i+1].Indent == r.Indent && !r.item)
		certain := opens || strings.ContainsAny(code[len(code)-1:], `"']}`)
		number, err := strconv.Atoi(match[1])
		likely := value != "" && !strings.Contains(value, " ") && number > 0 && (previous == 0 || number == previous+1) && !slices.Contains(freeText, field)
		if r.key == "schedule" && len(strings.Fields(value)) == cronFields { // The number could also be a sixth field, so another callout must confirm it.
			hasNext := func(later row) bool { return strings.HasSuffix(later.value, " "+strconv.Itoa(number+1)) }
			likely = number == previous+1 && (previous > 0 || slices.ContainsFunc(rows[i+1:], hasNext))
		}
		if certain || likely || err != nil && code != "-" && (value != "" || r.key == "") {
			stripped[i].Content, previous = code, number
			if first < 0 {
				first = i
			}
		}
	}
	return stripped, first
}

// freeText lists the fields whose values may well be a word and a number.
var freeText = []string{"value", "description", "message", "command", "args", "run", "schedule"}
