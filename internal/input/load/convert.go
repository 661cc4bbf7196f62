package load

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

var toYAML = &problem.Fix{Title: "Convert to YAML"}

// offerYAML reports a diagnostic about kubectl's output, with the fix that converts the output to YAML if that is possible.
func (a *assembler) offerYAML(d manifest.Diagnostic, isPossible bool) {
	d.Rewrite = a.inYAML
	if isPossible {
		d.Fix = toYAML
	}
	a.report(d)
}

// InYAML returns a file's contents with the fix "Convert to YAML" applied. It returns them unchanged if they have nothing to convert.
func InYAML(file manifest.File) string {
	for _, d := range NewLoader().Load(file).Diagnostics {
		if d.Fix == toYAML {
			return d.Rewrite(file)
		}
	}
	return file.Text
}

// inYAML returns the editor's contents with kubectl's output converted. What was already YAML or a command comes first. The objects follow,
// and then an Event for each cluster message. The remaining output and prose go last, as comments.
func (a *assembler) inYAML(editor manifest.File) string {
	c := &conversion{text: editor.Text}
	pieces := paste.Split(editor.Text)
	isOutput := make([]bool, len(pieces))
	for i, piece := range pieces {
		isOutput[i] = piece.IsPrinted() || isQuery(editor.Text, pieces, i)
	}
	for i, piece := range pieces {
		from, to := max(0, i-1), min(len(pieces), i+2)
		// Prose that is next to a command, and not next to kubectl's output, may be a line of the same script.
		isInScript := !slices.Contains(isOutput[from:to], true) && slices.ContainsFunc(pieces[from:to], isCommand)
		if isOutput[i] || piece.Form == manifest.Prose && !isInScript {
			c.convert(piece.Piece)
		} else {
			c.keep(piece.Piece)
		}
	}
	c.keepGap(len(c.text))
	c.endDocument()
	documents := slices.Concat(c.documents, a.convertedObjects(), c.events)
	return strings.Join(documents, "---\n") + c.comments.String()
}

func isCommand(p paste.Piece) bool { return p.Form == manifest.CommandLine || p.IsDerived() }

// isQuery reports whether a piece is a command that changes nothing, has its line to itself, and is followed by its output.
func isQuery(text string, pieces []paste.Piece, at int) bool {
	piece := pieces[at]
	if piece.Form != manifest.CommandLine || at+1 == len(pieces) || !pieces[at+1].IsPrinted() && pieces[at+1].Form != manifest.Prose {
		return false
	}
	line := lines.At(text, strings.LastIndexByte(text[:piece.From], '\n')+1)
	p := read(piece.Content)
	return line.Content[shell.PromptLength(line.Content):] == piece.Text && p.Entries == nil && p.Fault == nil
}

func (a *assembler) convertedObjects() (documents []string) {
	cluster := sync.OnceValue(a.clusterFingerprint)
	for _, it := range a.Items {
		if !it.Source.IsPrinted() {
			continue
		}
		n := it.Tree()
		if sum := checksum(it.Object, cluster); sum != "" && a.HasYAMLCopy && it.Kind == "Pod" && !isRow(it) { // A fix has already changed the cluster.
			n = annotated(n, kube.AnnotationConverted, kube.EditedSince)
		} else if sum != "" {
			n = annotated(n, kube.AnnotationConverted, sum)
		}
		entry := *it.Entry
		entry.Completed = n
		documents = append(documents, (&manifest.Item{Entry: &entry, Source: it.Source}).Standalone())
	}
	return documents
}

// conversion sorts the pieces of the editor's contents.
type conversion struct {
	text string
	done int // The text is sorted up to this offset.

	open      []string // These are the lines that have been kept since the last converted piece.
	documents []string
	events    []string
	comments  strings.Builder
}

func (c *conversion) keep(piece manifest.Piece) {
	c.keepGap(piece.From)
	if end := piece.From + len(piece.Text); end > c.done {
		c.open, c.done = append(c.open, c.text[c.done:end]), end
	}
}

// keepGap keeps the lines between two pieces. Code fences become separators, because the output that they enclosed may be gone.
func (c *conversion) keepGap(to int) {
	to = max(to, c.done)
	for line := range strings.Lines(c.text[c.done:to]) {
		if paste.IsFence(strings.TrimSpace(line)) {
			c.endDocument()
		} else {
			c.open = append(c.open, line)
		}
	}
	c.done = to
}

// endDocument adds the open lines as a document, without the blank lines, separators and empty prompts around them.
func (c *conversion) endDocument() {
	isFiller := func(line string) bool {
		content := strings.TrimSpace(line)
		return content == "" || content == "---" || content == "..." || content[0] != '#' && shell.PromptLength(content) == len(content)
	}
	kept := slices.Collect(strings.Lines(strings.Join(c.open, "")))
	c.open = nil
	for len(kept) > 0 && isFiller(kept[0]) {
		kept = kept[1:]
	}
	for len(kept) > 0 && isFiller(kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	if len(kept) > 0 {
		c.documents = append(c.documents, strings.TrimRight(strings.Join(kept, ""), "\r\n")+"\n")
	}
}

// convert takes a piece out of the text. It keeps a description that can't be read, and anything that is private only in its present form.
func (c *conversion) convert(piece manifest.Piece) {
	p := read(piece.Content)
	rest := leftOver(piece, p)
	isUnread := piece.Form == manifest.Description && (p.Entries == nil && p.Fault != nil || p.FirstError() != nil)
	if isUnread || piece.Form == manifest.Prose && p.Fault != nil || privacy.Find(rest) != nil {
		c.keep(piece)
		return
	}
	c.keepGap(piece.From)
	c.endDocument()
	c.done = piece.From + len(piece.Text)
	for _, m := range p.messages {
		c.events = append(c.events, eventOf(m, len(c.events)+1).YAML())
	}
	for line := range strings.Lines(rest) {
		c.comments.WriteString("# " + line)
	}
}

// leftOver returns the lines of a table or of prose that become neither an object nor an Event. It leaves out the commands that printed the output.
func leftOver(piece manifest.Piece, p *parsed) string {
	if piece.Form == manifest.Description {
		return ""
	}
	converted := map[string]bool{}
	for _, entry := range p.Entries {
		converted[entry.ID] = entry.Problems.FirstError() == nil
	}
	var rest strings.Builder
	at := 0
	for _, m := range p.messages {
		rest.WriteString(piece.Text[at:m.From])
		at = m.To
	}
	text := rest.String() + piece.Text[at:]
	if piece.Form == manifest.Table {
		text = printed.Without(text, func(namespace, name string) bool {
			return p.Entries != nil && (converted[kube.ID(p.Entries[0].Kind, cmp.Or(namespace, "default"), name)] || converted[kube.ID(p.Entries[0].Kind, "", name)])
		})
	}
	rest.Reset()
	for l := lines.At(text, 0); l.From < len(text); l = lines.At(text, l.Next) {
		typed := l.Content[shell.PromptLength(l.Content):]
		printsObjects := shell.IsCommand(typed) && (strings.Contains(typed, " get ") || strings.Contains(typed, " describe "))
		if !printsObjects && (!paste.IsPunctuation(l) || strings.HasPrefix(l.Content, "#") || strings.HasPrefix(l.Content, "//")) {
			rest.WriteString(l.Content + "\n")
		}
	}
	return rest.String()
}
