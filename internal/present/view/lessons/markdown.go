package lessons

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// markdown draws the subset of Markdown that lessons use. It builds the elements itself and never passes HTML through,
// so untrusted prose is safe. A full parser would add a sixth to the engine's size.
func markdown(text string) ui.Node {
	var blocks ui.Group
	lines := strings.Split(strings.TrimSpace(text), "\n")
	take := func(while func(line string) bool) (taken []string) {
		for len(lines) > 0 && while(lines[0]) {
			taken, lines = append(taken, lines[0]), lines[1:]
		}
		return taken
	}
	continues := func(line string) bool {
		return strings.TrimSpace(line) != "" && listMarker(line) == 0 && !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "#")
	}
	for len(lines) > 0 {
		line := lines[0]
		switch {
		case listMarker(line) > 0:
			var items []ui.Node
			for len(lines) > 0 && listMarker(lines[0]) > 0 {
				first := lines[0][listMarker(lines[0]):]
				lines = lines[1:]
				items = append(items, ui.El("li", inline(strings.Join(append([]string{first}, take(continues)...), " "))))
			}
			blocks = append(blocks, ui.El(ui.Choose(listMarker(line) == 2, "ul.list", "ol.list"), items))
			continue
		case strings.HasPrefix(line, "```"):
			lines = lines[1:]
			blocks = append(blocks, ui.El("pre", ui.Attrs("tabindex", "0"),
				strings.Join(take(func(line string) bool { return !strings.HasPrefix(line, "```") }), "\n")))
		case strings.HasPrefix(line, "#"):
			blocks = append(blocks, ui.El("h3", inline(strings.TrimLeft(line, "# "))))
		case continues(line):
			blocks = append(blocks, ui.El("p", inline(strings.Join(take(continues), " "))))
			continue
		}
		lines = lines[min(1, len(lines)):]
	}
	return blocks
}

// listMarker is the length of a line's "- " or "1. ", or 0.
func listMarker(line string) int {
	if strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "+ ") {
		return 2
	}
	if rest := strings.TrimLeft(line, "0123456789"); rest != line && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return len(line) - len(rest) + 2
	}
	return 0
}

// inline draws code, bold, italics and web links. An unmatched delimiter is shown as text.
func inline(text string) ui.Node {
	const longestSpan = 2000
	var parts ui.Group
	for text != "" {
		at := strings.IndexAny(text, "`*[")
		if at < 0 {
			break
		}
		drawn, length := span(text[at:min(len(text), at+longestSpan)])
		if drawn == nil {
			drawn, length = ui.Plain(text[at:at+1]), 1
		}
		parts, text = append(parts, ui.Plain(text[:at]), drawn), text[at+length:]
	}
	return append(parts, ui.Plain(text))
}

func span(text string) (drawn ui.Node, length int) {
	for _, mark := range [][2]string{{"`", "code"}, {"**", "strong"}, {"*", "em"}} {
		rest, opens := strings.CutPrefix(text, mark[0])
		inner, _, closes := strings.Cut(rest, mark[0])
		switch {
		case !opens || !closes || inner == "":
		case mark[1] == "code":
			return ui.El("code", inner), len(inner) + 2
		case strings.TrimSpace(inner) == inner:
			return ui.El(mark[1], inline(inner)), len(inner) + 2*len(mark[0])
		}
	}
	label, rest, _ := strings.Cut(text, "](")
	address, _, closes := strings.Cut(rest, ")")
	if text[0] != '[' || !closes || !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return nil, 0
	}
	return ui.El("a", ui.Attrs("href", address, "target", "_blank", "rel", "noopener noreferrer"), label[1:]), len(label) + len(address) + len("]()")
}
