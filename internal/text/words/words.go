// Package words phrases numbers, lists and durations the same way everywhere.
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

// A gives a kind its article: "a Job", "an InstanceManager".
func A(kind string) string {
	if kind != "" && strings.ContainsAny(kind[:1], "AEIOaeio") {
		return "an " + kind
	}
	return "a " + kind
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

// Capital raises the first letter of an English phrase, unless it begins with a name such as spot-2.
func Capital(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if text == "" || text[0] < 'a' || text[0] > 'z' || strings.ContainsAny(strings.TrimRight(first, "."), "-./0123456789") {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Duration gives "5 min 40 s".
func Duration(d time.Duration) string {
	return spell(d, [4]string{" d", " h", " min", " s"}, " ")
}

// Offset gives "5m40s", as a Scenario takes it.
func Offset(d time.Duration) string { return spell(d, [4]string{"d", "h", "m", "s"}, "") }

func spell(d time.Duration, units [4]string, separator string) string {
	if d < 0 {
		return "-" + spell(-d, units, separator)
	}
	var parts []string
	for i, unit := range [...]time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			parts = append(parts, strconv.FormatInt(int64(d/unit), 10)+units[i])
			d %= unit
		}
	}
	if parts == nil {
		return "0" + units[3]
	}
	return strings.Join(parts, separator)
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
		return " Did you mean " + strconv.Quote(closest) + "?"
	}
	return ""
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours between two words.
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
