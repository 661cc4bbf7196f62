package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// document is the YAML document that has begun and not yet ended.
type document struct {
	from, indent int
	firstLine    string
	// listEnded is set once the kind of a List has been seen. kubectl prints only the metadata after the kind.
	listEnded bool
}

var noDocument = document{from: -1}

func documentAt(l lines.Line) document {
	return document{from: l.From, indent: l.Indent, firstLine: l.Content[:min(len(l.Content), shell.LongestPreamble)]}
}

func (d document) exists() bool { return d.from >= 0 }

// holds reports whether the line is indented under the document. Such a line may be in a block scalar, so no other recognizer may consume it.
func (d document) holds(l lines.Line) bool { return d.exists() && l.Indent > d.indent }

// beginsWithProse reports whether the document's first line can't be the start of a manifest.
func (d document) beginsWithProse() bool {
	first := d.firstLine
	return first != "" && (first[0] < 'a' || !lines.StartsWithKey(first)) && !strings.ContainsAny(first[:1], `-"{[`)
}

// mayBeProse reports whether an unindented line could be something other than a field of the document.
func (d document) mayBeProse() bool { return !d.exists() || d.beginsWithProse() }

func takeEmptyLine(_ *splitter, l lines.Line) (int, bool) { return l.Next, l.Content == "" }

func takeComment(_ *splitter, l lines.Line) (int, bool) {
	return l.Next, l.Blank() || strings.HasPrefix(l.Content, "%YAML")
}

func takeIndentedLine(s *splitter, l lines.Line) (int, bool) {
	return l.Next, s.open.holds(l) && !s.opensFenceInProse(l)
}

// takeFlatScalar keeps a block scalar that has lost its indentation in its document. It is often a script, whose lines would be taken for commands.
func takeFlatScalar(s *splitter, l lines.Line) (int, bool) {
	if !s.open.exists() || !lines.OpensScalar(strings.TrimSpace(s.text[max(s.open.from, l.From-8):l.From])) {
		return 0, false
	}
	from := l.From
	for l.Content != "" && !lines.StartsWithKey(strings.TrimPrefix(l.Content, "- ")) && !lines.IsMarker(l.Content, "---") && l.Content != s.shell.heredoc {
		l = lines.At(s.text, l.Next)
	}
	return l.From, l.From > from
}

// takeByteOrderMark skips a byte order mark in the middle of the input, which appears when files are concatenated.
func takeByteOrderMark(s *splitter, l lines.Line) (int, bool) {
	if !strings.HasPrefix(l.Content, lines.ByteOrderMark) {
		return 0, false
	}
	s.flush(l.From)
	return l.From + l.Indent + len(lines.ByteOrderMark), true
}

func takeSeparator(s *splitter, l lines.Line) (int, bool) {
	if !lines.IsMarker(l.Content, "...") && (!lines.IsMarker(l.Content, "---") || beginsDiff(s.text, l)) {
		return 0, false
	}
	s.flush(l.From)
	return l.From + l.Indent + len("---"), true
}

// takeNextManifest ends the open document when a manifest starts without a separator. That happens after prose,
// and when one dump was appended to another with >>. The line is then processed again.
func takeNextManifest(s *splitter, l lines.Line) (int, bool) {
	if !strings.HasPrefix(l.Content, "apiVersion:") || !s.open.listEnded && (!s.expectsProse() || !s.open.beginsWithProse()) {
		return 0, false
	}
	s.flush(l.From)
	return l.From, true
}

// takeYAML accepts any line, so it comes last.
func takeYAML(s *splitter, l lines.Line) (int, bool) {
	switch {
	case !s.open.exists():
		s.open = documentAt(l)
	case l.Content == "kind: List" && strings.HasPrefix(s.open.firstLine, "apiVersion:"):
		s.open.listEnded = true
	}
	return l.Next, true
}

// expectsProse reports whether a document here may well be prose or output.
func (s *splitter) expectsProse() bool {
	return s.has(isMarkdown|isTranscript) && s.fence != dataFence && s.shell.heredoc == ""
}

var manifestSigns = []string{"kind:", "apiVersion:", "Schedule:", "spec:\n", "tolerations:\n", "taints:\n", "affinity:\n"}

// flush ends the open document. In Markdown or a transcript, text with no sign of a manifest is prose or output.
func (s *splitter) flush(to int) {
	ended := s.open
	if !ended.exists() {
		return
	}
	s.open = noDocument
	text := s.text[ended.from:to]
	if s.expectsProse() && !slices.ContainsFunc(manifestSigns, func(sign string) bool { return strings.Contains(text, sign) }) {
		if s.fence != noFence && shell.MentionsChange(text) {
			s.add(manifest.CommandLine, ended.from, to, manifest.Inherited{})
		}
		return
	}
	if !s.splitYAMLList(ended.from, to, ended.indent) {
		s.add(manifest.YAML, ended.from, to, manifest.Inherited{Namespace: s.shell.namespace})
	}
}
