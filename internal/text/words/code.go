package words

import (
	"iter"
	"strings"
)

// Code marks a name, a field or a command as code, with backticks as Markdown does.
// The CLI prints the backticks, and the page shows code type in their place.
func Code(text string) string {
	if text == "" {
		return "`\"\"`"
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence == "`" {
		return fence + text + fence
	}
	return fence + " " + text + " " + fence
}

// Codes applies Code to each name.
func Codes(names []string) []string {
	codes := make([]string, len(names))
	for i, name := range names {
		codes[i] = Code(name)
	}
	return codes
}

// SomeNames is Some for names, which it marks as code.
func SomeNames(names []string, few int) string {
	if len(names) <= few+1 {
		return And(Codes(names))
	}
	return strings.Join(Codes(names[:few]), ", ") + " and " + Number(len(names)-few) + " more"
}

// Spans cuts a message into ordinary text and code, and reports for each span whether it is code.
// A backtick inside double quotes is ordinary text, because Kubernetes' messages quote the user's values in that way.
func Spans(message string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		from := 0
		for at := 0; at < len(message); {
			switch message[at] {
			case '"':
				at += quotedLength(message[at:])
			case '`':
				code, length := cutCode(message[at:])
				if code != "" {
					if at > from && !yield(message[from:at], false) || !yield(code, true) {
						return
					}
					from = at + length
				}
				at += length
			default:
				at++
			}
		}
		if from < len(message) {
			yield(message[from:], false)
		}
	}
}

// quotedLength measures the quoted string at the start of the text. It is 1 if the quote is never closed.
func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return 1
}

// cutCode reads the code at the start of the text, and measures it with its backticks. The code is "" if it is never closed.
func cutCode(text string) (code string, length int) {
	rest := strings.TrimLeft(text, "`")
	fence := text[:len(text)-len(rest)]
	code, _, closed := strings.Cut(rest, fence)
	if !closed {
		return "", len(fence)
	}
	length = len(code) + 2*len(fence)
	if len(fence) > 1 {
		code = strings.TrimSuffix(strings.TrimPrefix(code, " "), " ")
	}
	return code, length
}

// Plain removes the backticks around code, for places that cannot show code type, such as a tooltip.
func Plain(message string) string {
	if !strings.Contains(message, "`") {
		return message
	}
	var plain strings.Builder
	for span := range Spans(message) {
		plain.WriteString(span)
	}
	return plain.String()
}

// Shell quotes a word for a POSIX shell, unless it needs no quotes.
func Shell(word string) string {
	if word != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789-_./=:") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
