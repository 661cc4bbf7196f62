// Package change describes how the user's files were edited, in forms that can be applied elsewhere: a unified diff, and a JSON patch for each object.
package change

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kubewhen/kubewhen/internal/input/privacy"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// File is the bytes of one file before and after an edit. Before is empty for a new file.
type File struct {
	Name, Path    string // The name is what the user calls the file, and the path locates it in a diff.
	Before, After string
}

// SensitiveDiff is the warning for a diff that quotes a line that may hold a secret.
const SensitiveDiff = "The diff quotes a line that may hold a secret. Read it before you share it."

// IsDiffable is false for a UTF-16 file, which git treats as binary.
func (f File) IsDiffable() bool { return !strings.Contains(f.Before, "\x00") }

// Diff returns a unified diff that git apply accepts. It shows less context next to a line that may hold a secret.
// It reports whether it still has to quote such a line.
func Diff(files ...File) (diff string, isSensitive bool) {
	for _, f := range files {
		unified, quotes := f.diff(3)
		if quotes {
			unified, quotes = f.diff(1)
		}
		diff, isSensitive = diff+unified.String(), isSensitive || quotes
	}
	return diff, isSensitive
}

func (f File) diff(context int) (unified udiff.UnifiedDiff, isSensitive bool) {
	from := label("a/" + f.Path)
	if f.Before == "" {
		from = "/dev/null"
	}
	unified, _ = udiff.ToUnifiedDiff(from, label("b/"+f.Path), f.Before, udiff.Lines(f.Before, f.After), context) // The edits are for this text.
	before, after := strings.SplitAfter(f.Before, "\n"), strings.SplitAfter(f.After, "\n")
	growth := 0 // This is how many lines the edits so far have added.
	for _, hunk := range unified.Hunks {
		// git apply needs a line after a change, but none before it. A hunk that only adds lines at the end still needs one to locate it.
		hasOthers := slices.ContainsFunc(hunk.Lines[1:], func(l udiff.Line) bool { return l.Kind != udiff.Insert })
		if context == 1 && hunk.Lines[0].Kind == udiff.Equal && hasOthers && mayHoldSecret(before, hunk.FromLine-1) {
			hunk.Lines, hunk.FromLine, hunk.ToLine = hunk.Lines[1:], hunk.FromLine+1, hunk.ToLine+1
		}
		at := hunk.FromLine - 1
		for _, l := range hunk.Lines {
			switch l.Kind {
			case udiff.Insert:
				isSensitive, growth = isSensitive || mayHoldSecret(after, at+growth), growth+1
			case udiff.Delete:
				isSensitive, at, growth = isSensitive || mayHoldSecret(before, at), at+1, growth-1
			case udiff.Equal:
				isSensitive, at = isSensitive || mayHoldSecret(before, at), at+1
			}
		}
	}
	return unified, isSensitive
}

// label writes a path as git does. A tab marks the end of a name that has spaces.
func label(path string) string {
	switch {
	case strings.ContainsFunc(path, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }):
		return strconv.Quote(path)
	case strings.Contains(path, " "):
		return path + "\t"
	}
	return path
}

var (
	// freeForm matches the fields in which people put passwords and tokens.
	freeForm = regexp.MustCompile(`(?:^|[\s{,"])(?:env|args|command|annotations|data|stringData|httpHeaders|parameters|value|input|script|options|volumeAttributes)"?\s*:`)
	bareKey  = regexp.MustCompile(`^(?:- )?"?\w+"?:$`)
)

// mayHoldSecret reports whether a line has a value in a free-form field, or a credential that the privacy rules recognize.
func mayHoldSecret(text []string, at int) bool {
	l := lines.At(text[at], 0)
	if l.Content == "" || bareKey.MatchString(l.Content) {
		return false
	}
	// Outside a comment, an unindented line that has no key is a command or a crontab line.
	if freeForm.MatchString(l.Content) || privacy.Find(l.Content) != nil || l.Indent == 0 && !l.Blank() && strings.Contains(l.Content, " ") && !lines.StartsWithKey(l.Content) {
		return true
	}
	for depth := depthOf(l); at > 0 && depth > 0; {
		at--
		if parent := lines.At(text[at], 0); !parent.Blank() && depthOf(parent) < depth {
			if freeForm.MatchString(parent.Content) {
				return true
			}
			depth = depthOf(parent)
		}
	}
	return false
}

// depthOf counts a list item as indented, because its dash may be in the same column as its parent's key.
func depthOf(l lines.Line) int {
	if lines.IsMarker(l.Content, "-") {
		return l.Indent + 2
	}
	return l.Indent
}
