package answer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Table is one part of a report, ready to be written as text or as Markdown. The first row is the header.
type Table struct {
	Title  string
	Rows   [][]string
	Remark string // This follows the rows. It may be empty.
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

func tables(r *report.Report, explain string) (all []Table) {
	since := func(t time.Time) string { return "+" + words.Duration(t.Sub(r.Start)) }
	for _, m := range r.Messages {
		all = append(all, messageTable(m))
	}
	for _, u := range r.Upgrades {
		all = append(all, upgradeTable(u))
	}
	for _, s := range r.Schedules {
		all = append(all, firingTable(s))
	}
	placed := Table{Title: "Placement", Rows: [][]string{{"When", "Pod", "Node", "Ready at", "Why"}}}
	waiting, ready := Table{Title: "Pods that are not Ready at the end", Rows: [][]string{{"Pod", "Node", "Why"}}}, map[[2]string]string{}
	for _, p := range r.Pods {
		if !p.ReadyAt.IsZero() {
			ready[[2]string{p.Pod, since(p.BoundAt)}] = since(p.ReadyAt)
		}
		if p.Waiting != "" {
			waiting.add(p.Pod, p.Node, p.Waiting)
		}
	}
	drained := Table{Title: "Drains", Rows: [][]string{{"When", "Node", "Outcome", "Why"}}}
	for _, d := range r.Drains {
		if !d.EndedAt.IsZero() && d.Outcome != "unknown" {
			d.Outcome += " after " + words.Duration(d.EndedAt.Sub(d.At))
		}
		drained.add(since(d.At), d.Node, d.Outcome, d.Reason)
	}
	var explained []Table
	for _, p := range r.Placements {
		readyAt := ""
		if p.Node != "" {
			readyAt = ready[[2]string{p.Pod, since(p.At)}]
		}
		placed.add(since(p.At), p.Pod, cmp.Or(p.Node, "Pending"), readyAt, cmp.Or(p.Message, p.Reason))
		if p.Pod == explain {
			explained = append(explained, verdictTable(p, since(p.At)))
		}
	}
	evicted := Table{Title: "Evictions", Rows: [][]string{{"When", "On a real cluster", "Pod", "Node", "Why"}}}
	for _, e := range r.Evictions {
		span := since(e.Earliest)
		if !e.Earliest.Equal(e.Latest) {
			span = since(e.Earliest) + " to " + since(e.Latest)
		}
		evicted.add(since(e.At), span, e.Pod, e.Node, words.Sentences(e.Reason, e.Aftermath))
	}
	outlook := Table{Title: "Time to eviction if the pod's node fails", Rows: [][]string{{"Pod", "Node", "Evicted after", "Why"}}}
	for _, c := range r.IfNodeFails {
		after := "never"
		if c.Seconds != nil {
			after = words.Duration(time.Duration(*c.Seconds * float64(time.Second)))
		}
		outlook.add(c.Pod, c.Node, after, c.Reason)
	}
	for _, t := range slices.Concat([]Table{refusalTable(r, since), placed}, explained, []Table{claimTable(r), drained, evicted, waiting, outlook}, settingTables(r)) {
		if len(t.Rows) > 1 {
			all = append(all, t)
		}
	}
	return all
}

func upgradeTable(u report.Upgrade) Table {
	t := Table{Title: u.Reason, Rows: [][]string{{"Workload", "Impact"}}}
	for _, w := range u.Workloads {
		t.add(w.Object, w.Reason)
	}
	if len(t.Rows) == 1 {
		t.add("none", "The upgrade evicts no long-running pod.")
	}
	return t
}

func refusalTable(r *report.Report, since func(time.Time) string) Table {
	t := Table{Title: "Rejected by the API server", Rows: [][]string{{"When", "Until", "Owner", "Why"}}}
	for _, refusal := range r.Refusals {
		until := "the end"
		if !refusal.EndedAt.IsZero() {
			until = since(refusal.EndedAt)
		}
		t.add(since(refusal.At), until, refusal.Owner, refusal.Message)
	}
	return t
}

func claimTable(r *report.Report) Table {
	t := Table{Title: "PVCs at the end", Rows: [][]string{{"PVC", "Volume", "Attached to", "Location"}}}
	for _, c := range r.Claims {
		if c.Volume != "" {
			c.Where = cmp.Or(c.Where, "any node")
		}
		if c.Assumed {
			c.Where = strings.TrimSpace(c.Where + " (assumed)")
		}
		if c.GoneAt.IsZero() {
			t.add(c.Claim, cmp.Or(c.Volume, "unbound"), c.AttachedTo, c.Where)
		}
	}
	return t
}

func verdictTable(p report.Placement, when string) Table {
	t := Table{Title: "Scheduling results for " + words.Code(p.Pod) + " at " + when, Rows: [][]string{{"Node", "Result", "Why"}}}
	for _, node := range p.Nodes {
		if node.Rejected != nil {
			t.add(node.Name, "filtered out by "+node.Rejected.Plugin, cmp.Or(words.Sentences(node.Rejected.Details...), node.Rejected.Reason))
			continue
		}
		var scores []string
		for _, plugin := range kube.Keys(node.Scores) {
			if score := node.Scores[plugin]; score != 0 {
				scores = append(scores, plugin+" "+strconv.FormatInt(score, 10))
			}
		}
		t.add(node.Name, "score "+strconv.FormatInt(*node.Total, 10), strings.Join(scores, ", "))
	}
	return t
}

// Text writes the results, without the summary and the diagnostics, for a terminal.
func Text(r *report.Report, explain string) string {
	var text strings.Builder
	for _, t := range tables(r, explain) {
		text.WriteString("\n" + t.Text())
	}
	return text.String()
}

// Text writes the table with aligned columns.
func (t Table) Text() string {
	widths := make([]int, len(t.Rows[0]))
	for _, row := range t.Rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	out.WriteString(t.Title + "\n")
	for _, row := range t.Rows {
		line := ""
		for i, cell := range row[:len(row)-1] {
			line += "  " + cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
		}
		out.WriteString(strings.TrimRight(line+"  "+row[len(row)-1], " ") + "\n")
	}
	if t.Remark != "" {
		out.WriteString("  " + t.Remark + "\n")
	}
	return out.String()
}

// Markdown writes the results with their warnings and assumptions.
func Markdown(r *report.Report) string {
	var out strings.Builder
	out.WriteString("kubewhen simulated " + words.Duration(r.End.Sub(r.Start)) + " from " + r.Start.Format(time.RFC3339) + ".\n")
	for _, incident := range r.Incidents {
		out.WriteString("\n**" + EscapeMarkdown(incident.Now) + "** " + EscapeMarkdown(incident.Next) + "\n")
	}
	for _, t := range tables(r, "") {
		out.WriteString("\n### " + EscapeMarkdown(t.Title) + "\n\n")
		for i, row := range t.Rows {
			for _, cell := range row {
				out.WriteString("| " + EscapeMarkdown(cell) + " ")
			}
			out.WriteString("|\n")
			if i == 0 {
				out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
			}
		}
		if t.Remark != "" {
			out.WriteString("\n" + EscapeMarkdown(t.Remark) + "\n")
		}
	}
	if len(r.Diagnostics) > 0 {
		out.WriteString("\n### Problems and assumptions\n\n")
	}
	for _, d := range r.Diagnostics {
		out.WriteString("- " + words.Capital(d.Severity) + ": " + EscapeMarkdown(d.Message) + "\n")
	}
	return out.String()
}

// EscapeMarkdown keeps a message from being read as markup, a link or a mention. Its code stays code, in which Markdown reads no markup.
func EscapeMarkdown(message string) string {
	var out strings.Builder
	for span, isCode := range words.Spans(message) {
		span = strings.Map(func(r rune) rune { return max(r, ' ') }, span)
		if isCode && !strings.Contains(span, "|") { // A table is split at each pipe, even inside code.
			out.WriteString(words.Code(span))
			continue
		}
		for _, r := range span {
			if strings.ContainsRune("\\`*_[]<>|#&~@", r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}
