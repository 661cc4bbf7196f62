package ui

import "github.com/kubewhen/kubewhen/internal/schedule"

// Mark is a symbol on a chart, with the text of its legend entry. A Mark without a shape is a bar.
type Mark struct{ Class, Shape, Text string }

// MarkKey draws the legend entry for a mark.
func MarkKey(mark Mark) Node {
	return El("span.key", Picture("swatch.mark", Glyph(mark, 0.5)), mark.Text)
}

// AxisMark draws a grid line, or the label to its right. On a narrow screen, the stylesheet hides some labels, including the last.
func AxisMark(x float64, label string, labeled bool) Node {
	if !labeled {
		return Rule("grid", x)
	}
	return When(x < 1-0.014*float64(len(label)), El(Choose(x > 0.7, "text.last", "text"), Attrs("x", Percent(x), "dx", "3", "y", "12"), label))
}

// Each mark has its own shape, so that none depends on color alone.
var (
	MarkFires   = Mark{"fire", "M-1 2h2v20h-2z", "Scheduled run"}
	MarkSkipped = Mark{"skip", "M-4 8l8 8M4 8l-8 8", "Skipped"}
	MarkExpired = Mark{"skip", "M-4 8l8 8M4 8l-8 8M-5 19h10", "Missed its deadline"}
	markLost    = Mark{"skip.lost", "M-4.5 12a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M-4 16l8-8", "Skipped by a DST change"}
	markDoubled = Mark{"twice", "M0 6l5 6-5 6-5-6z", "Added by a DST change"}
	MarkEvicted = Mark{"evict", "M-5 0h10L0 7.5z", "Pod evicted"}
	MarkPlaced  = Mark{"land", "M-3.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0", "Pod scheduled"}
)

// Glyph draws a mark at x, which is a fraction of the width.
func Glyph(mark Mark, x float64, parts ...any) Node {
	return El("svg.glyph", Attrs("x", Percent(x)), El("path."+mark.Class, parts, Attrs("d", mark.Shape)))
}

// MarkOf returns the mark for a run that a DST change removes or adds.
func MarkOf(u schedule.AffectedRun) Mark {
	if u.Effect == schedule.Lost {
		return markLost
	}
	return markDoubled
}
