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
	unified, _ = udiff.ToUnifiedDiff(from, label("b/"+f.Path), f.Before, lines.Edits(f.Before, f.After), context) // The edits are for this text.
	before, after := strings.SplitAfter(f.Before, "\n"), strings.SplitAfter(f.After, "\n")
	growth := 0 // This is how many lines the edits so far have added.
	for _, hunk := range unified.Hunks {
		trimContext(hunk, before)
		at := hunk.FromLine - 1
		for _, l := range hunk.Lines {
			switch l.Kind {
			case udiff.Insert:
				isSensitive, growth = isSensitive || mayHoldSecret(after, at+growth, secretFields), growth+1
			case udiff.Delete:
				isSensitive, at, growth = isSensitive || mayHoldSecret(before, at, freeForm), at+1, growth-1
			case udiff.Equal:
				isSensitive, at = isSensitive || mayHoldSecret(before, at, freeForm), at+1
			}
		}
	}
	return unified, isSensitive
}

// trimContext ends a hunk's context at the nearest line on each side that may hold a secret. It keeps the rest, which locates the hunk.
// git apply needs a line after a change, but none before it. A hunk that only adds lines at the end still needs one line before.
func trimContext(hunk *udiff.Hunk, before []string) {
	isChange := func(l udiff.Line) bool { return l.Kind != udiff.Equal }
	leading, trailing, end := slices.IndexFunc(hunk.Lines, isChange), 0, hunk.FromLine-1
	for _, l := range hunk.Lines {
		trailing++
		if isChange(l) {
			trailing = 0
		}
		if l.Kind != udiff.Insert {
			end++
		}
	}
	for kept := 1; kept < trailing; kept++ {
		if mayHoldSecret(before, end-trailing+kept, freeForm) {
			hunk.Lines = hunk.Lines[:len(hunk.Lines)-trailing+kept]
			break
		}
	}
	for dropped := min(leading, end-hunk.FromLine); dropped > 0; dropped-- {
		if mayHoldSecret(before, hunk.FromLine+dropped-2, freeForm) {
			hunk.Lines, hunk.FromLine, hunk.ToLine = hunk.Lines[dropped:], hunk.FromLine+dropped, hunk.ToLine+dropped
			break
		}
	}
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

// fields matches the key of a field that has one of these names.
func fields(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s{,"])(?:` + names + `)"?\s*:`)
}

const secretNames = "env|args|command|annotations|data|stringData|literals|httpHeaders|parameters|input|script|options|volumeAttributes"

var (
	// These match the fields in which people put passwords and tokens. Added lines are checked with the first, because fixes write `value` fields of their own.
	secretFields, freeForm = fields(secretNames), fields(secretNames + "|value")
	bareKey                = regexp.MustCompile(`^(?:- )?"?\w+"?:$`)
)

// mayHoldSecret reports whether a line has a value in one of some fields, or a credential that the privacy rules recognize.
func mayHoldSecret(text []string, at int, risky *regexp.Regexp) bool {
	l := lines.At(text[at], 0)
	if l.Content == "" || bareKey.MatchString(l.Content) {
		return false
	}
	// Outside a comment, an unindented line that has no key is a command or a crontab line.
	if risky.MatchString(l.Content) || privacy.Find(l.Content) != nil || depthOf(l) == 0 && !l.Blank() && strings.Contains(l.Content, " ") && !lines.StartsWithKey(l.Content) {
		return true
	}
	for depth := depthOf(l); at > 0 && depth > 0; {
		at--
		if parent := lines.At(text[at], 0); !parent.Blank() && depthOf(parent) < depth {
			if risky.MatchString(parent.Content) {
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
