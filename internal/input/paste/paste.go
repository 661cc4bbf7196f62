// Package paste cuts whatever was pasted into pieces that can each be parsed on their own: documents, list items, commands, schedules and kubectl's output.
package paste

import (
	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// MaxPieces is the most pieces that one file may have. Splitting stops soon after it is exceeded.
const MaxPieces = 1_000_000

// Piece is a part of the text that can be parsed, and cached, on its own.
type Piece struct {
	manifest.Piece
	// For a command, Joints has the operators of the skipped commands before it, followed by its own operator.
	Joints     []command.Joint
	Background bool
}

// recognizer detects one kind of input.
type recognizer struct {
	// take looks at a line. If the line starts this kind of input, take consumes all of it and returns the offset to continue from.
	take  func(s *splitter, l lines.Line) (next int, taken bool)
	where scope
}

// scope says where a recognizer applies. Most recognizers are not tried inside a here-document, which contains manifests.
type scope uint8

const (
	outsideHeredocs scope = iota
	anywhere
)

// recognizers are tried on each line in this order, until one takes it.
var recognizers = []recognizer{
	{takeEmptyLine, anywhere},
	{takeHeredocEnd, anywhere},
	{takeIndentedLine, anywhere},
	{takeByteOrderMark, anywhere},
	{takeSeparator, anywhere},
	{takeFence, anywhere},
	{takeComment, anywhere},
	{takeContainerLog, outsideHeredocs},
	{takeFlatScalar, anywhere},
	{takeCronZone, outsideHeredocs}, // With spaces around its = sign, CRON_TZ would be mistaken for a Terraform argument.
	{takeTerraform, outsideHeredocs},
	{takeTable, outsideHeredocs},
	{takeDiff, outsideHeredocs},
	{takeDescription, outsideHeredocs},
	{takeNextManifest, anywhere},
	{takeCommand, outsideHeredocs},
	{takeGateFlag, outsideHeredocs},
	{takeWindowFlags, outsideHeredocs},
	{takeCommandOutput, anywhere},
	{takeCronSetting, outsideHeredocs},
	{takeLogLine, outsideHeredocs},
	{takeMessage, outsideHeredocs},
	{takeHelmReport, outsideHeredocs},
	{takeHereString, outsideHeredocs},
	{takeProse, outsideHeredocs},
	{takeSchedule, anywhere},
	{takeJSON, anywhere},
	{takeYAML, anywhere},
}

// clues records what kind of input has been seen so far. It affects how later lines are read.
type clues uint8

const (
	isMarkdown   clues = 1 << iota
	isTranscript       // The input was copied from a terminal, so it may contain output and prose.
	hasTerraform
	hasCommands
	hasWaited // An earlier command takes time or removes something, so a later kubectl create must run in its turn.
)

// splitter is the state of one pass over a text.
type splitter struct {
	text         string
	recognizers  []recognizer // This is a field to avoid an initialization cycle, because takeFence splits its contents recursively.
	clues        clues
	open         document
	fence        fence
	shell        shellState
	zone         string // from CRON_TZ
	jsonEnd      int    // the offset of the next line that must end a JSON document
	proseTriedTo int    // the end of the lines that have been tried as prose
	collector
}

func (s *splitter) has(some clues) bool { return s.clues&some != 0 }

// Split cuts a text into its pieces, in order.
func Split(text string) []Piece {
	s := &splitter{text: text, recognizers: recognizers, open: noDocument, collector: collector{original: text, position: lines.Position{Line: 1, Column: 1}}}
	if hasFence(text) {
		s.clues |= isMarkdown
	}
	if plain, found := asOutput(text); found {
		s.text, s.clues = plain, s.clues|isTranscript
	}
	s.takeAll(0)
	s.use(len(text), len(text))
	return s.pieces
}

func (s *splitter) takeAll(at int) {
	for at < len(s.text) && len(s.pieces) <= MaxPieces {
		at = s.take(at)
	}
	s.flush(len(s.text))
}

// take handles what begins at the offset, and returns the offset to continue from.
func (s *splitter) take(at int) int {
	// One line may contain thousands of JSON documents, so it is not measured again for each.
	if !s.open.exists() && at > 0 && s.text[at-1] != '\n' && tree.BeginsJSON(s.text[tree.SkipSpace(s.text, at):]) {
		return s.cutJSON(tree.SkipSpace(s.text, at))
	}
	l := lines.At(s.text, at)
	for _, r := range s.recognizers {
		if r.where == anywhere || s.shell.heredoc == "" {
			if next, taken := r.take(s, l); taken {
				return next
			}
		}
	}
	return l.Next
}
