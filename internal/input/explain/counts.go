package explain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// count explains a message that lists reasons with counts. The scheduler counts nodes, and the autoscaler counts node groups.
func count(m *report.Message, unit string) {
	text, tail, _ := strings.Cut(m.Text, " preemption: ")
	head, list, _ := strings.Cut(text, ":")
	list, _, _ = strings.Cut(list, "no new claims to deallocate")
	best, sum, shared := -1, 0, false
	var furthest report.Part
	for _, part := range split(list) {
		entry, rank, _ := lookUp(book().Get("reasons").Items(), part.Reason)
		part.Meaning, part.Try = cmp.Or(entry.Value("means"), "kubewhen doesn't recognize this reason. It may come from a custom plugin."), entry.Value("try")
		if entry.Value("command") != "" && rank > best && unit == "node" {
			best, furthest, m.Command = rank, part, entry.Value("command")
		}
		m.Parts, sum, shared = append(m.Parts, part), sum+part.Count, shared || entry.Get("shared").True()
	}
	if unit != "node" {
		if len(m.Parts) == 0 {
			m.Meaning = "Either the pod doesn't fit on a new node in any node group, or no node group can scale up. The message doesn't say which."
		}
		return
	}
	_, total, _ := strings.Cut(strings.Fields(head)[0], "/")
	nodes, _ := strconv.Atoi(total)
	m.Meaning = "The scheduler runs its filters in a fixed order, and counts each node only for the first filter that it fails. " +
		"Fixing one reason may reveal another."
	if sum > nodes && shared {
		m.Meaning += fmt.Sprintf(" The counts add up to more than %s because one filter can report several reasons for the same node.", total)
	}
	if sum > 0 && sum < nodes {
		m.Meaning += fmt.Sprintf(" The counts cover only %d of the %s nodes. Either the message is truncated, or the pod selects specific nodes by name.", sum, total)
	}
	if furthest.Count > 0 && len(m.Parts) > 1 {
		m.Try = fmt.Sprintf("Start with “%s”, because %s passed the most filters.", furthest.Reason, words.Pick(furthest.Count, "that node", "those nodes"))
	}
	if _, after, counted := strings.Cut(tail, "available:"); counted {
		tail = after
	}
	for _, part := range split(tail) {
		entry, _, _ := lookUp(book().Get("preemption").Items(), part.Reason+" ")
		part.Meaning, part.Try, part.Preemption = entry.Value("means"), entry.Value("try"), true
		m.Parts = append(m.Parts, part)
	}
}

// split divides a list of reasons at each comma that is followed by a count. It stops at the end of the first sentence.
func split(list string) (parts []report.Part) {
	list, _, _ = strings.Cut(list, ". ")
	for piece := range strings.SplitSeq(strings.Trim(list, " .,"), ", ") {
		number, reason, _ := strings.Cut(piece, " ")
		count, err := strconv.Atoi(number)
		switch {
		case err == nil:
			parts = append(parts, report.Part{Count: count, Reason: reason})
		case parts != nil:
			parts[len(parts)-1].Reason += ", " + piece
		case piece != "":
			parts = append(parts, report.Part{Reason: piece})
		}
	}
	return parts
}
