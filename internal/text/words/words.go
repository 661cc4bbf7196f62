// Package words writes numbers, lists, durations and names the same way in every message.
package words

import (
	"strconv"
	"strings"
	"time"
)

// Number groups thousands: 150,000.
func Number(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Count gives "1 pod" or "2 pods".
func Count(n int, noun string) string { return Number(n) + " " + Pick(n, noun, noun+"s") }

// A puts the indefinite article before a noun, which may be in code type: "a Job", "an InstanceManager".
func A(noun string) string {
	if strings.IndexAny(strings.TrimLeft(noun, "`"), "AEIOaeio") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// Pick chooses the singular or the plural.
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// And joins items as "a, b and c".
func And(items []string) string { return join(items, " and ") }

// Or joins items as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

// Some is And, cut short after the first few: "a, b and 7 more".
func Some(items []string, few int) string {
	if len(items) <= few+1 {
		return And(items)
	}
	return strings.Join(items[:few], ", ") + " and " + Number(len(items)-few) + " more"
}

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Ordinal gives 1st, 2nd, 11th.
func Ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		return strconv.Itoa(n) + [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + "th"
}

// Capital capitalizes the first letter of a phrase. A phrase that begins with a name in code type does not change.
func Capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Duration writes a duration as Kubernetes does, such as 5m50s. It leaves out fractions of a second.
func Duration(d time.Duration) string {
	if d < 0 {
		return "-" + Duration(-d)
	}
	var text []byte
	for i, unit := range [...]time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			text = append(strconv.AppendInt(text, int64(d/unit), 10), "dhms"[i])
			d %= unit
		}
	}
	if text == nil {
		return "0s"
	}
	return string(text)
}

// Roughly writes a duration with only its two largest units.
func Roughly(d time.Duration) string {
	switch {
	case d >= 24*time.Hour:
		d = d.Truncate(time.Hour)
	case d >= time.Hour:
		d = d.Truncate(time.Minute)
	default:
		d += time.Second - 1
	}
	return Duration(d)
}

// Closest returns the candidate that the word is most likely a typo for, or "".
func Closest(word string, candidates []string) string {
	best, bestDistance := "", min(3, len(word)/3)+1
	for _, candidate := range candidates {
		if gap := len(word) - len(candidate); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// DidYouMean is a sentence to append to a message, or "".
func DidYouMean(word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return " Did you mean " + Code(closest) + "?"
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of neighbors between two words.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(last[j], row[j-1], last[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = last[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// Sentence ends a text with a full stop, unless it has one or is a question.
func Sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...string) (joined string) {
	for _, part := range parts {
		if joined != "" && part != "" {
			joined += separator
		}
		joined += part
	}
	return joined
}

// Clause takes the full stop off a sentence, so that it can be quoted inside another.
func Clause(sentence string) string { return strings.TrimSuffix(sentence, ".") }

// Sentences joins whole sentences into a paragraph, and skips the empty ones.
func Sentences(sentences ...string) string { return Join(" ", sentences...) }
