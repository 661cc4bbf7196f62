package explain

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// count explains a list of counted reasons: the scheduler's, of nodes, or the autoscaler's, of node groups.
func count(m *report.Message, unit string) {
	text, tail, _ := strings.Cut(m.Text, " preemption: ")
	head, list, _ := strings.Cut(text, ":")
	list, _, _ = strings.Cut(list, "no new claims to deallocate")
	best, sum, shared := -1, 0, false
	var furthest report.Part
	for _, part := range split(list) {
		entry, rank, _ := lookUp(book().Get("reasons").Items(), part.Reason)
		part.Meaning, part.Try = cmp.Or(entry.Value("means"), "This reason is not known here. It may be a plugin's own."), entry.Value("try")
		if entry.Value("command") != "" && rank > best && unit == "node" {
			best, furthest, m.Command = rank, part, entry.Value("command")
		}
		m.Parts, sum, shared = append(m.Parts, part), sum+part.Count, shared || entry.Get("shared").True()
	}
	if unit != "node" {
		if len(m.Parts) == 0 {
			m.Meaning = "No node group would take the pod on a new node, or none may grow. The message does not say which."
		}
		return
	}
	_, total, _ := strings.Cut(strings.Fields(head)[0], "/")
	nodes, _ := strconv.Atoi(total)
	m.Meaning = "The scheduler puts each node through its checks in a fixed order. A node is counted only for the first check that refuses it, " +
		"so mending that one may show the next."
	if sum > nodes && shared {
		m.Meaning += " The counts add up to more than " + total + " because one check can give a node several reasons."
	}
	if sum > 0 && sum < nodes {
		m.Meaning += " The counts cover only " + strconv.Itoa(sum) + " of the " + total + " nodes: the message is cut short, or the pod names its nodes."
	}
	if furthest.Count > 0 && len(m.Parts) > 1 {
		m.Try = "Begin with “" + furthest.Reason + "”: " + words.Pick(furthest.Count, "that node", "those nodes") + " got furthest."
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

// split cuts at each comma that a count follows, and ends with the sentence.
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
