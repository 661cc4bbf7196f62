package ui

import "github.com/kubewhen/kubewhen/internal/schedule"

// Mark is a mark, or with no shape a bar.
type Mark struct{ Class, Shape, Text string }

// MarkKey is the entry of a legend for a mark.
func MarkKey(mark Mark) Node {
	return El("span.key", Picture("swatch.mark", Glyph(mark, 0.5)), mark.Text)
}

// AxisMark is a line, or its label to the right of it. The styles thin the labels out, and drop the last, where room is short.
func AxisMark(x float64, label string, labeled bool) Node {
	if !labeled {
		return Rule("grid", x)
	}
	return When(x < 1-0.014*float64(len(label)), El(Choose(x > 0.7, "text.last", "text"), Attrs("x", Percent(x), "dx", "3", "y", "12"), label))
}

// Shapes differ, so that no mark is told by color alone.
var (
	MarkFires   = Mark{"fire", "M-1 2h2v20h-2z", "fires"}
	MarkSkipped = Mark{"skip", "M-4 8l8 8M4 8l-8 8", "skipped"}
	MarkExpired = Mark{"skip", "M-4 8l8 8M4 8l-8 8M-5 19h10", "past its deadline"}
	markLost    = Mark{"skip.lost", "M-4.5 12a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M-4 16l8-8", "lost to a clock change"}
	markDoubled = Mark{"twice", "M0 6l5 6-5 6-5-6z", "added by a clock change"}
	MarkEvicted = Mark{"evict", "M-5 0h10L0 7.5z", "pod evicted"}
	MarkPlaced  = Mark{"land", "M-3.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0", "pod placed"}
)

// Glyph draws a mark at a part of the width.
func Glyph(mark Mark, x float64, parts ...any) Node {
	return El("svg.glyph", Attrs("x", Percent(x)), El("path."+mark.Class, parts, Attrs("d", mark.Shape)))
}

// MarkOf is the mark for a run that a clock change takes away or adds.
func MarkOf(u schedule.AffectedRun) Mark {
	if u.Effect == schedule.Lost {
		return markLost
	}
	return markDoubled
}
