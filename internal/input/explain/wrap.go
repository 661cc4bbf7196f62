package explain

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// A message can be wrapped in two ways. YAML, editors and chat apps break it between words. A terminal breaks it at a fixed width, even inside a word.

// End returns the offset after the last line of the message that starts on the line at this offset. It returns the same offset if no message does.
func End(text string, from int) int {
	if m := unwrap(book().Get("messages").Items(), text, from); m.entry != nil {
		return m.to
	}
	return from
}

// unwrapped is a line together with the lines that continue it.
type unwrapped struct {
	line  string
	to    int
	entry *tree.Node // This is nil if the line has no message.
	sign  int        // This is the offset of the entry's sign in the line.

	width, widest int // These are the widths of the last line that was taken, and of the widest one before it.
}

func unwrap(entries []*tree.Node, text string, from int) unwrapped {
	const mostWithoutSign = 3 // A wide table's other columns can fill several lines before the message starts.
	first, to := lineAt(text, from)
	m := unwrapped{line: unquoted(first), to: to, width: utf8.RuneCountInString(first)}
	m.entry, _, m.sign = lookUp(entries, m.line)
	for taken := 0; m.to < len(text) && len(m.line) < longest && (m.entry != nil || taken < mostWithoutSign); taken++ {
		next, end := lineAt(text, m.to)
		after, _ := lineAt(text, end)
		if strings.TrimSpace(m.line) == "" || strings.TrimSpace(unquoted(next)) == "" || !m.take(entries, next, after) {
			break
		}
		m.to = end
	}
	if m.entry == nil {
		m.to = to
	}
	return m
}

// lineAt returns a line without its ending, and the offset of the next line. It cuts off a line that is too long for a message.
func lineAt(text string, from int) (line string, next int) {
	next = len(text)
	if length := strings.IndexByte(text[from:], '\n'); length >= 0 {
		next = from + length + 1
	}
	line = strings.TrimRight(text[from:min(next, from+longest)], "\r\n")
	if content := strings.TrimRight(line, " \t"); len(content)+1 < len(line) { // Some terminals pad the lines that they copy.
		line = content
	}
	return line, next
}

// take appends the next line if it continues the message, and reports whether it does.
func (m *unwrapped) take(entries []*tree.Node, printed, after string) bool {
	const narrowest = 40
	isRow := m.entry == nil && isEvent(m.line)
	if m.entry == nil && !isRow && (m.width < narrowest || strings.Contains(strings.TrimSpace(printed), "  ")) {
		return false
	}
	next, width := unquoted(printed), utf8.RuneCountInString(printed)
	// A copy from a terminal may lack the space at the end of a line, which is then one column short.
	isFull := m.width >= max(narrowest, width, m.widest) && (m.width == width || m.width == m.widest || slices.Contains(usualWidths, m.width) ||
		m.width == width+1 && m.width == utf8.RuneCountInString(after))
	isFilled := isFull || m.width == m.widest-1 || m.width == width-1 && slices.Contains(usualWidths, width)
	tail, head := m.line[strings.LastIndexAny(strings.TrimRight(m.line, " "), " \t")+1:], strings.Fields(next)[0]
	isHalf := areHalves(tail, head)
	joined := strings.TrimRight(m.line, " ") + " " + strings.TrimSpace(next)
	if isHalf {
		joined = m.line + strings.TrimSpace(next)
	} else if isFull && (next[0] == ' ' || strings.HasSuffix(tail, " ") || isInsideWord(tail, head)) {
		joined = m.line + next
	}
	entry, _, sign := lookUp(entries, joined)
	own, _, ownSign := lookUp(entries, next)
	var belongs bool
	switch {
	case beginsAnother(next):
	case m.entry == nil: // The break may be inside the sign, or inside the node count before it.
		belongs = isRow && isFilled || entry != nil && (own == nil || next[ownSign] == ' ' && !strings.Contains(next[:ownSign], "/"))
	case m.entry.Value("counts") == "":
		belongs = own == nil && (isHalf || isFilled && !hasEnded(m.line))
	default:
		belongs = isHalf || continues(m.line, next) || isFilled && (!hasEnded(m.line) || isLower(head))
	}
	if belongs {
		m.line, m.entry, m.sign, m.width, m.widest = joined, entry, sign, width, max(m.widest, m.width)
	}
	return belongs
}

var usualWidths = []int{80, 100, 120, 132, 160}

// areHalves reports whether the words on each side of a break can only be one word, whatever the widths of the lines.
func areHalves(tail, head string) bool {
	isInTaint := strings.HasPrefix(tail, "{") && !strings.ContainsAny(tail, ":} ") // A taint such as {key: value} has no space before its colon.
	return isInTaint || head == "," || isCount(tail) && isCount(head) || isKnown(tail+head) && (!isKnown(tail) || !isKnown(head))
}

// isInsideWord reports whether a line that fills the terminal ends inside a word. It may also have been wrapped between words, and fill it by chance.
func isInsideWord(tail, head string) bool {
	const shortest = 4 // A shorter word, such as "no", is often the start of a longer one.
	switch {
	case tail == "", strings.HasSuffix(tail, ","), strings.HasSuffix(tail, ":"):
		return false
	case strings.ContainsAny(head[:1], ",.:)}"):
		return true
	}
	return !isKnown(tail) || len(tail) < shortest && !isKnown(head)
}

func isCount(word string) bool { return word != "" && strings.Trim(word, "0123456789/") == "" }

func isLower(word string) bool { return word[0] >= 'a' && word[0] <= 'z' }

// isKnown reports whether a word is a count, or is one that the explained messages use.
func isKnown(word string) bool {
	word = strings.TrimRight(word, ",.:")
	return isCount(word) || vocabulary()[word]
}

var vocabulary = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	add := func(text string) {
		for word := range strings.FieldsSeq(text) {
			known[strings.TrimRight(word, ",.:")] = true
		}
	}
	add("node(s) had untolerated taint(s) that didn't tolerate rules constraints has no new claims to deallocate preemption for incoming scheduling eligible")
	for _, section := range book().Items() {
		for _, entry := range section.Items() {
			for _, sign := range entry.Get("signs").Items() {
				add(sign.Text)
			}
		}
	}
	return known
})

func isEvent(line string) bool {
	return strings.Contains(line, "Warning ") || strings.Contains(line, "Normal ") || strings.Contains(line, "FailedScheduling")
}

// beginsAnother reports whether a line starts another event, a code block, a command or a document.
func beginsAnother(line string) bool {
	line = strings.TrimSpace(line)
	return isEvent(line) || slices.ContainsFunc([]string{"```", "$ ", "---", "apiVersion:", "kubectl ", "Name:", "Events:"}, func(start string) bool {
		return strings.HasPrefix(line, start)
	})
}

func hasEnded(line string) bool {
	line = strings.TrimSpace(line)
	return strings.ContainsAny(line[len(line)-1:], ".'\"`|")
}

// continues reports whether a list of reasons has been wrapped between two words.
func continues(before, next string) bool {
	before, next = strings.TrimSpace(before), strings.TrimSpace(next)
	word, _, _ := strings.Cut(next, " ")
	if word == "preemption:" || strings.HasPrefix(next, "no new claims") {
		return true
	}
	return !hasEnded(before) && (word == "available:" || !strings.HasSuffix(word, ":") || strings.ContainsAny(word, "{/")) &&
		(strings.HasSuffix(before, ",") || strings.HasSuffix(before, ":") || isLower(word) || strings.Contains(next, "node(s)") ||
			strings.Contains(next, "reemption") || strings.Contains(next, "Insufficient") || strings.HasPrefix(next, "{"))
}
