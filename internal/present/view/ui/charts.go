package ui

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Picture draws a chart. It is hidden from screen readers, so the same facts must appear in text or in a table nearby.
func Picture(class string, parts ...any) Node {
	return El("svg."+class, parts, Attrs("aria-hidden", "true"))
}

// Percent writes a fraction as an SVG length.
func Percent(fraction float64) string {
	return strconv.FormatFloat(100*max(0, min(1, fraction)), 'f', 2, 64) + "%"
}

// Bar spans part of a picture's width.
func Bar(class string, from, to float64, top, height int, parts ...any) Node {
	from, to = max(0, from), min(1, to)
	return El("rect."+class, parts, Attrs("x", Percent(from), "width", Percent(to-from), "y", strconv.Itoa(top), "height", strconv.Itoa(height), "rx", "2"))
}

// Rule is a vertical line across a picture.
func Rule(class string, at float64) Node {
	return El("line."+class, Attrs("x1", Percent(at), "x2", Percent(at), "y1", "0", "y2", "100%"))
}

// Tip is the tooltip of a shape. It removes the backticks from the text.
func Tip(text string) Node { return El("title", words.Plain(text)) }

// Legend draws the legend entry for the bars of one class.
func Legend(class, text string) Node {
	return El("span.key", Picture("swatch", Bar(class, 0, 1, 0, 10)), text)
}
