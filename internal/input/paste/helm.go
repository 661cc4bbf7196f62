package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

func takeHelmReport(s *splitter, l lines.Line) (int, bool) {
	if !beginsHelmReport(s.text, l) {
		return 0, false
	}
	s.flush(l.From)
	return helmReportEnd(s.text, l.Next), true
}

// beginsHelmReport recognizes the text that helm install prints around the manifests. Its notes may contain commands that were never run.
func beginsHelmReport(text string, l lines.Line) bool {
	return l.Content == "NOTES:" || l.Content == "MANIFEST:" ||
		strings.HasPrefix(l.Content, "NAME: ") && strings.HasPrefix(lines.At(text, l.Next).Content, "LAST DEPLOYED: ")
}

func helmReportEnd(text string, at int) int {
	for at < len(text) {
		l := lines.At(text, at)
		if l.Indent == 0 && l.Content != "" && (lines.IsMarker(l.Content, "---") || IsFence(l.Content) || shell.PromptLength(l.Content) > 0) {
			break
		}
		at = l.Next
	}
	return at
}
