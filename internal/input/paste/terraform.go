package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// takeTerraform consumes one block or argument, or a comment between them.
func takeTerraform(s *splitter, l lines.Line) (int, bool) {
	switch {
	case s.open.exists() && !beginsBlock(l):
		return 0, false
	case strings.HasPrefix(l.Content, "//"), strings.HasPrefix(l.Content, "/*"):
		return takeTerraformComment(s, l)
	case !hcl.Begins(l.Content):
		return 0, false
	}
	s.flush(l.From)
	start := l.From + l.Indent
	_, length, err := hcl.Parse(s.text[start:])
	end := start + length
	if err != nil { // Skip to the next block that is not indented further than this one.
		for end = lines.At(s.text, end).Next; end < len(s.text); end = lines.At(s.text, end).Next {
			if next := lines.At(s.text, end); next.Indent <= l.Indent && (hcl.Begins(next.Content) || lines.IsMarker(next.Content, "---") || IsFence(next.Content)) {
				break
			}
		}
	}
	s.clues |= hasTerraform
	s.add(manifest.HCL, start, end, manifest.Inherited{})
	return end, true
}

// takeTerraformComment consumes a comment if a Terraform block comes before it or soon after it. Otherwise the comment is a YAML error.
func takeTerraformComment(s *splitter, l lines.Line) (int, bool) {
	const soon = 1 << 16
	start := l.From + l.Indent
	if !s.has(hasTerraform) && !strings.Contains(s.text[start:min(len(s.text), start+soon)], "\" {") {
		return 0, false
	}
	s.clues |= hasTerraform
	if length := strings.Index(s.text[start:], "*/"); l.Content[1] == '*' && length >= 0 {
		s.flush(l.From)
		s.use(start, start+length+len("*/"))
		return start + length + len("*/"), true
	}
	return l.Next, true
}

func beginsBlock(l lines.Line) bool { return hcl.Begins(l.Content) && strings.Contains(l.Content, "{") }
