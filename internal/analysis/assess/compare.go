package assess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Entry is one result of an assessment, in the form in which it is compared. A number that is not known is zero.
type Entry struct {
	Key           string // This identifies the result in another assessment.
	Object        string
	Subject       string // This is the object's name, marked as code.
	Topic, Label  string // These say what was tested and what happened.
	Title         string // This says the same in a sentence. It is "" if there is nothing to report.
	Severity      Severity
	Code          Code
	Cause         Cause
	Certainty     Certainty
	Ready         int
	Replicas      int
	Missing       int
	Down, Longest result.Time // These are the time with no Ready replica, and the time until all are Ready again.
	Evictions     int
}

func keyOf(test Test, object string) string { return test.String() + " " + object }

// Entry returns the row in the form in which it is compared.
func (r *Row) Entry() Entry {
	e := Entry{Key: keyOf(r.Test, r.Object), Object: r.Object, Subject: words.Code(r.Name), Topic: r.Test.String(), Label: r.Label(), Title: r.Title,
		Severity: r.Severity, Code: r.Code, Cause: r.Cause, Certainty: r.Certainty, Ready: r.Ready, Replicas: r.Replicas, Missing: r.Missing, Down: r.Down, Longest: r.Degraded}
	if r.Certainty == Can {
		e.Label = "at worst, " + e.Label
	}
	return e
}

// Entries lists every cell of the table.
func (a *Assessment) Entries() (entries []Entry) {
	for _, line := range a.Lines {
		for _, cell := range line.Cells {
			if cell.Row != nil {
				entries = append(entries, cell.Entry())
			}
		}
	}
	return entries
}

// Change is a difference between two assessments. Before or After is the zero Entry if only one of them has the result.
type Change struct {
	Before, After Entry
	Worse, Better bool
	WasIdle       bool // The workload had no Ready pod before, so no failure could affect it. A new result is then not worse.
}

// Compare lists the results that differ between two assessments. Those that are worse come first, most severe first.
// "What changed", the comparison with a baseline and the check of a fix all use it.
func Compare(before, after []Entry) (changes []Change) {
	earlier, kept := map[string]Entry{}, map[string]bool{}
	for _, e := range before {
		earlier[e.Key] = e
	}
	add := func(was, is Entry) {
		c := Change{Before: was, After: is, Worse: isWorse(is, was)}
		c.Better = !c.Worse && isWorse(was, is)
		if start := earlier[keyOf(Start, is.Object)]; was.Key == "" && start.Replicas > 0 && start.Ready == 0 {
			c.Worse, c.WasIdle = false, true
		}
		was.Title = is.Title // The wording is no part of the result.
		if was != is {
			changes = append(changes, c)
		}
	}
	for _, e := range after {
		add(earlier[e.Key], e)
		kept[e.Key] = true
	}
	for _, e := range before {
		if !kept[e.Key] {
			add(e, Entry{})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(rank(b.Worse)-rank(a.Worse), int(max(b.Before.Severity, b.After.Severity)-max(a.Before.Severity, a.After.Severity)))
	})
	return changes
}

// isWorse compares the severity first, and then the size of the harm.
func isWorse(e, than Entry) bool {
	switch {
	case e.Severity != than.Severity:
		return e.Severity > than.Severity
	case e.Key == "" || than.Key == "": // A result that is only added or removed matters if something goes wrong in it.
		return e.Code != "" && e.Severity == 0 && e.Certainty == ""
	case e.Code != "" && than.Code != "" && (e.Replicas == 0 || than.Replicas == 0) && e.Severity > 0: // An older baseline has no sizes.
		return false
	}
	fewer := func(a, b Entry) int { return rank(a.Ready < b.Ready && a.Ready*b.Replicas < b.Ready*a.Replicas) }
	certain := func(x Entry) int { return rank(x.Code != "" && x.Certainty == Will) }
	return cmp.Or(e.Code.level()-than.Code.level(), e.Missing-than.Missing, certain(e)-certain(than), fewer(e, than)-fewer(than, e),
		cmp.Compare(e.Down, than.Down), cmp.Compare(e.Longest, than.Longest), e.Evictions-than.Evictions) > 0
}

// Difference words the change.
func (c Change) Difference() whatif.Difference {
	known := cmp.Or(c.After, c.Before)
	label := func(e Entry) string {
		if e.Severity > 0 {
			return e.Label + " (" + e.Severity.String() + ")"
		}
		return cmp.Or(e.Label, "none")
	}
	d := whatif.Difference{Topic: known.Topic, Subject: known.Subject, Before: label(c.Before), After: label(c.After), Worse: c.Worse}
	if d.Before == d.After {
		d.Before, d.After = c.Before.particulars(), c.After.particulars()
	}
	d.Change = fmt.Sprintf("The result for %s (%s) changes from “%s” to “%s”.", d.Subject, d.Topic, d.Before, d.After)
	if c.After.Severity > c.Before.Severity {
		d.Change = c.After.Title
	}
	if c.WasIdle {
		d.Before, d.Change = "not running", "Once its pods are scheduled, "+cmp.Or(c.After.Title, d.Subject+" can be tested.")
	}
	return d
}

// particulars is a longer label, for two results whose usual labels are the same.
func (e Entry) particulars() string {
	parts := []string{e.Label}
	if e.Replicas > 0 {
		parts = append(parts, fmt.Sprintf("with %s of %s Ready", words.Number(e.Ready), words.Number(e.Replicas)))
	}
	if e.Longest > e.Down {
		parts = append(parts, lasting("degraded", e.Longest))
	}
	if e.Evictions > 0 {
		parts = append(parts, "after "+words.Count(e.Evictions, "eviction"))
	}
	if e.Cause != "" {
		parts = append(parts, "because of "+words.Code(string(e.Cause)))
	}
	return strings.Join(parts, ", ")
}
