// Package command reads pasted command lines: kubectl, oc and aws.
package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Word is one argument, with quotes removed, and where it was written.
type Word struct {
	Text     string
	From, To int
}

// redirects reports whether the word is a pipe or a redirection, which ends the program's own arguments.
func (w Word) redirects() bool {
	return w.Text == "|" || strings.HasPrefix(strings.TrimLeft(w.Text, "12&"), ">")
}

// Error is a problem with a command. Its message is either whole sentences, or starts with kubectl's own error.
type Error struct {
	Word    Word
	Message string
	// Soft marks a command that is valid but not modeled.
	Soft bool
	// Limit marks a command that is longer than MaxBytes.
	Limit bool
}

// MaxBytes is the length of the longest command.
const MaxBytes = 64 << 10

func (e *Error) Error() string { return e.Message }

func errorAt(word Word, format string, args ...any) *Error {
	return &Error{Word: word, Message: fmt.Sprintf(format, args...)}
}

func selectorError(word Word, err error) *Error {
	return errorAt(word, "This selector is not valid. %s", words.Sentence(words.Capital(err.Error())))
}

func unmodeled(word Word, message string) *Error {
	return &Error{Word: word, Message: message, Soft: true}
}

// continuation returns the length of a line continuation at the start of the text, in the style of sh, cmd or PowerShell.
func continuation(text string) int {
	if text == "" || strings.IndexByte("\\^`", text[0]) < 0 {
		return 0
	}
	rest := strings.TrimLeft(text[1:], " \t\r")
	if rest != "" && rest[0] != '\n' {
		return 0
	}
	rest = strings.TrimPrefix(rest, "\n")
	if prompted := strings.TrimLeft(rest, ">"); strings.HasPrefix(prompted, " ") {
		rest = prompted
	}
	return len(text) - len(rest)
}

// Split reads one command's words, over continued lines, and returns where it ends.
// Pipes and redirections are words of their own.
func Split(text string) (list []Word, end int, err *Error) {
	text = text[:min(len(text), MaxBytes+1)]
	for end < len(text) && !endsCommand(text[end:]) {
		switch skip := continuation(text[end:]); {
		case skip > 0:
			end += skip
		case strings.IndexByte(" \t\r", text[end]) >= 0:
			end++
		case text[end] == '#':
			end = lineEnd(text, end)
		default:
			word, err := readWord(text, end)
			if err != nil {
				return list, word.To, err
			}
			list, end = append(list, word), word.To
		}
	}
	if end > MaxBytes {
		return nil, end, &Error{Message: "This command is over the limit of 64 KiB. Split it into shorter commands.", Limit: true}
	}
	return list, end, nil
}

func endsCommand(text string) bool {
	return text[0] == '\n' || text[0] == ';' || text[0] == '&' && !strings.HasPrefix(text, "&>") || strings.HasPrefix(text, "||")
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

func readWord(text string, from int) (Word, *Error) {
	if text[from] == '|' {
		return Word{"|", from, from + 1}, nil
	}
	var out []byte
	var quote byte
	at := from
	for ; at < len(text); at++ {
		c := text[at]
		switch {
		case quote == 0 && (strings.IndexByte(" \t\r\n;|", c) >= 0 || continuation(text[at:]) > 0 || at > from && strings.HasPrefix(text[at:], "&&")):
			return Word{string(out), from, at}, nil
		case c == quote && quote != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == '\\' && at+1 < len(text) && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", text[at+1]) >= 0):
			at++
			out = append(out, text[at])
		default:
			out = append(out, c)
		}
	}
	word := Word{string(out), from, at}
	if quote != 0 {
		word.To = lineEnd(text, from)
		return word, errorAt(word, "This quote is never closed. Add the missing `%c`.", quote)
	}
	return word, nil
}

// arguments are a command's words, sorted into flags and the rest.
type arguments struct {
	verb       Word
	positional []Word
	flags      []flag
}

type flag struct {
	name        string
	word, value Word
}

// sortArguments separates flags from positional arguments. A flag that is listed in valued takes the next word as its value.
func sortArguments(list []Word, valued []string) (arguments, *Error) {
	var a arguments
	for i := 0; i < len(list); i++ {
		word := list[i]
		if word.redirects() {
			break
		}
		if len(word.Text) < 2 || word.Text[0] != '-' {
			a.positional = append(a.positional, word)
			continue
		}
		name, value, joined := strings.Cut(word.Text, "=")
		if word.Text[1] != '-' && len(name) > 2 && slices.Contains(valued, name[:2]) {
			name, value, joined = name[:2], word.Text[2:], true
		}
		f := flag{name, word, Word{value, word.From, word.To}}
		switch {
		case joined:
		case !slices.Contains(valued, name):
			f.value.Text = "true"
		case i+1 == len(list) || strings.HasPrefix(list[i+1].Text, "--"):
			return a, errorAt(word, "%s needs a value. Add one after the flag.", words.Code(name))
		default:
			i++
			f.value = list[i]
		}
		a.flags = append(a.flags, f)
	}
	return a, nil
}

// get returns the last value of a flag under any of its names.
func (a arguments) get(names ...string) (value Word, found bool) {
	for _, f := range a.flags {
		if slices.Contains(names, f.name) {
			value, found = f.value, true
		}
	}
	return value, found
}

// all returns every value of a flag that may be repeated.
func (a arguments) all(name string) (values []string) {
	for _, f := range a.flags {
		if f.name == name {
			values = append(values, f.value.Text)
		}
	}
	return values
}

func (a arguments) isDryRun() bool { return a.on("--dry-run") && a.text("--dry-run") != "none" }

func (a arguments) text(names ...string) string {
	value, _ := a.get(names...)
	return value.Text
}

func (a arguments) on(names ...string) bool {
	value, found := a.get(names...)
	return found && !strings.EqualFold(value.Text, "false")
}

func (a arguments) off(names ...string) bool { return strings.EqualFold(a.text(names...), "false") }

func (a arguments) only(known []string) *Error {
	for _, f := range a.flags {
		if !slices.Contains(known, f.name) {
			return errorAt(f.word, "unknown flag: %s.%s", f.name, cmp.Or(words.DidYouMean(f.name, known), " Check its spelling, or remove it."))
		}
	}
	return nil
}

// WordSpan returns the range of the shell word at the offset. For offset 0, it returns the whole command.
func WordSpan(text string, at int) (from, to int) {
	words, _, _ := Split(text)
	for _, word := range words {
		if at > 0 && word.From == at {
			return word.From, word.To
		}
	}
	return 0, len(text)
}
