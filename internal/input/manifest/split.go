package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// splitter cuts a paste into pieces that can be parsed, and cached, on their own.
// It looks only at lines that are indented no further than the open document, so block scalars are safe.
type splitter struct {
	text   string
	pieces []piece

	open, indent int // where the open YAML document began, or -1, and its indent
	heredoc      string
	namespace    string
	fenced       bool // inside a Markdown fence
	strict       bool // that fence says YAML or JSON
	markdown     bool
	hcl          bool // there has been some of Terraform's
	chained      bool // the last command ended in ; or &&
	scripted     bool // there has been a command
	joints       []command.Joint
	listEnded    bool // the open document is a List as kubectl prints it, and its kind has been seen
	transcript   bool // a shell prompt was seen, so there may be output
	printed      bool // so was some of kubectl's output
	zone         string
	used         int // the text up to here is accounted for

	position // of the offset counted
	counted  int
	original string // the text before any prompts were blanked
	barrier  int    // the next line that ends a document for certain, once JSON has looked for it
	lookedTo int    // the end of the lines that have been tried as prose
	copies   int    // bytes spent on blanking prompts
}

func split(text string) []piece {
	const worthRetrying = 1 << 20
	pass := func(seen string, transcript bool) *splitter {
		s := &splitter{text: seen, open: -1, position: position{1, 1}, original: text, markdown: hasFence(text), transcript: transcript}
		s.takeAll(0)
		s.use(len(text), len(text))
		return s
	}
	first := pass(text, false)
	if len(text) > worthRetrying {
		return first.pieces
	}
	// Output comes with prose, also before it, and from terminals and web pages.
	if plain := plainOutput(text); first.printed || plain != text {
		if second := pass(plain, true); second.printed {
			return second.pieces
		}
	}
	return first.pieces
}

func (s *splitter) takeAll(at int) {
	for at < len(s.text) && len(s.pieces) <= maxPieces {
		at = s.take(at)
	}
	s.flush(len(s.text))
}

func (s *splitter) add(form form, from, to int, inherited context) {
	s.use(from, to)
	s.append(form, from, to, inherited)
}

func (s *splitter) append(form form, from, to int, inherited context) {
	s.position = s.after(s.original[s.counted:from])
	s.counted = from
	s.pieces = append(s.pieces, piece{content: content{s.text[from:to], form, inherited}, from: from, position: s.position})
}

// take handles the line at the offset and returns where to go on.
func (s *splitter) take(at int) int {
	if s.chained {
		s.chained = false
		return s.takeCommand(at)
	}
	if s.open < 0 && at > 0 && s.text[at-1] != '\n' && isJSON(s.text[tree.SkipSpace(s.text, at):]) {
		return s.takeJSON(tree.SkipSpace(s.text, at)) // without measuring a line that may hold thousands more
	}
	l := lineAt(s.text, at)
	inside := s.open >= 0 && l.indent > s.indent
	switch {
	case l.content == "":
	case s.heredoc != "" && l.content == s.heredoc && (!inside || l.indent == 0):
		s.flush(at)
		s.use(at, l.next)
		s.heredoc, s.namespace = "", ""
	case inside && !s.opensFenceInProse(l):
	case strings.HasPrefix(l.content, byteOrderMark):
		s.flush(at)
		return at + l.indent + len(byteOrderMark)
	case isMarker(l.content, "---") && !beginsDiff(l, lineAt(s.text, l.next)), isMarker(l.content, "..."):
		s.flush(at)
		return at + l.indent + len("---")
	case isFence(l.content):
		s.markdown = s.markdown || inside
		return s.takeFence(l)
	case l.blank(), strings.HasPrefix(l.content, "%YAML"):
	default:
		return s.takeContent(l)
	}
	return l.next
}

func isMarker(content, marker string) bool {
	rest, found := strings.CutPrefix(content, marker)
	return found && (rest == "" || rest[0] == ' ' || rest[0] == '\t')
}

func (s *splitter) takeContent(l line) int {
	// With spaces round its = sign, this setting would pass for one of Terraform's.
	if strings.HasPrefix(l.content, "CRON_TZ") && s.heredoc == "" && s.takeSetting(l) {
		return l.next
	}
	if next := s.takeHCL(l); next >= 0 {
		return next
	}
	if next := s.takePrinted(l); next >= 0 {
		return next
	}
	start := l.from + l.indent
	prompt := promptLength(l.content)
	prose := s.markdown && !s.fenced && strings.HasSuffix(l.content, ".")
	if strings.HasPrefix(l.content, "apiVersion:") && (s.listEnded || s.open >= 0 && s.isChatty() && s.opensWithProse()) {
		s.flush(l.from) // dumps were joined with >>, or the prose is over
	}
	s.listEnded = s.listEnded || l.content == "kind: List" && s.open >= 0 && strings.HasPrefix(s.text[s.open+s.indent:], "apiVersion:")
	switch {
	case s.heredoc == "" && (prompt > 0 || !prose && s.beginsCommand(l.content)):
		s.flush(l.from)
		s.transcript = s.transcript || prompt > 0
		return s.takeCommand(start + prompt)
	case isCommandOutput(l.content):
		s.flush(l.from)
		return l.next
	case s.heredoc == "" && s.takeSetting(l):
		return l.next
	}
	if next := s.takeChatter(l); next >= 0 {
		return next
	}
	switch {
	case !prose && isExpression(l.content):
		s.flush(l.from)
		s.add(expression, start, start+len(l.content), context{zone: s.zone})
	case s.open >= 0:
	case isJSON(s.text[start:]):
		return s.takeJSON(start)
	default:
		s.open, s.indent = l.from, l.indent
	}
	return l.next
}

// beginsCommand takes sleep and its like for commands only in a script.
func (s *splitter) beginsCommand(content string) bool {
	return isCommand(content[preambleLength(content):]) || beginsEcho(content) || (s.scripted || strings.HasPrefix(content, "set ")) && isBuiltin(content)
}

func (s *splitter) takeCommand(from int) int {
	preamble := preambleLength(lineAt(s.text[:min(len(s.text), from+longestPreamble)], from).content)
	captured := strings.HasSuffix(s.text[from:from+preamble], "(")
	from += preamble
	words, length, err := command.Split(s.text[from:])
	if err != nil && err.Limit {
		s.add(commandLine, from, from+length, context{})
		return len(s.text)
	}
	s.heredoc, s.namespace = heredocOf(words), ""
	if s.heredoc != "" {
		s.namespace = namespaceOf(words)
	}
	text := strings.TrimRight(s.text[from:from+length], " \t\r")
	if captured {
		text = strings.TrimSuffix(text, ")")
	}
	end := from + length
	after := command.ReadSeparator(s.text[end:])
	if s.joints == nil {
		s.joints = []command.Joint{command.Always}
	}
	if _, pipe := echoedManifest(words); pipe != nil {
		s.add(echoed, from, from+len(text), context{namespace: namespaceOf(pipe)})
	} else if s.heredoc != "" {
		s.use(from, end)
	} else if isCommand(text) || isBuiltin(text) || mentionsChange(text) {
		s.add(commandLine, from, from+len(text), context{})
		added := &s.pieces[len(s.pieces)-1]
		added.joints, added.background, s.joints, s.scripted = s.joints, after.Background, nil, true
	}
	s.joints = append(s.joints, after.Joint)
	if after.Continues && s.heredoc == "" {
		s.chained = true
		return end + after.Length
	}
	rest := lineAt(s.text, end)
	if s.heredoc != "" {
		s.use(end, rest.next)
		s.blankHeredocPrompts(rest.next)
	}
	return rest.next
}

// blankHeredocPrompts overwrites the "> " that a shell prints before each line, keeping all offsets.
func (s *splitter) blankHeredocPrompts(from int) {
	var body []byte
	for at := from; at < len(s.text); {
		l := lineAt(s.text, at)
		prompt, rest, found := strings.Cut(l.content, ">")
		if !found || prompt != "" && !strings.HasSuffix(prompt, "heredoc") {
			break
		}
		body = append(body, strings.Repeat(" ", l.indent+len(prompt)+1)+s.text[at+l.indent+len(prompt)+1:l.next]...)
		at = l.next
		if strings.TrimSpace(rest) == s.heredoc {
			break
		}
	}
	s.copies += len(s.text)
	if body != nil && s.copies < 16*MaxBytes {
		s.text = s.text[:from] + string(body) + s.text[from+len(body):]
	}
}

func (s *splitter) takeJSON(from int) int {
	if s.barrier <= from {
		s.barrier = from
		for rest := s.text[from:]; rest != "" && !strings.HasPrefix(rest, "\n---") && !strings.HasPrefix(rest, "\n```"); rest = s.text[s.barrier:] {
			if length := strings.IndexByte(rest[1:], '\n'); length >= 0 {
				s.barrier += 1 + length
			} else {
				s.barrier = len(s.text)
			}
		}
	}
	to := s.splitJSONList(from, s.barrier)
	if to < 0 {
		to = tree.JSONValueEnd(s.text[:s.barrier], from)
		s.add(jsonText, from, to, context{namespace: s.namespace})
	}
	return to
}

// flush ends the open document. In Markdown or a transcript, text that names no kind is prose or output.
func (s *splitter) flush(to int) {
	from := s.open
	if from < 0 {
		return
	}
	s.open, s.listEnded = -1, false
	text := s.text[from:to]
	s.printed = s.printed || strings.Contains(text, "uid: from-") // it was turned into YAML, and the prose round it is still there
	signs := []string{"kind:", "apiVersion:", "Schedule:", "spec:\n", "tolerations:\n", "taints:\n", "affinity:\n"}
	if s.isChatty() && !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) }) {
		if s.fenced && mentionsChange(text) {
			s.add(commandLine, from, to, context{})
		}
		return
	}
	if !s.splitYAMLList(from, to) {
		s.add(yamlText, from, to, context{namespace: s.namespace})
	}
}

func (s *splitter) isChatty() bool {
	return (s.markdown || s.transcript) && !s.strict && s.heredoc == ""
}

// opensWithProse reports whether the open document begins as no manifest does.
func (s *splitter) opensWithProse() bool {
	first := lineAt(s.text[:min(len(s.text), s.open+longestPreamble)], s.open).content
	return first != "" && (first[0] < 'a' || !startsWithKey(first)) && !strings.ContainsAny(first[:1], `-"{[`)
}
