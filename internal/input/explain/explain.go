// Package explain finds cluster messages in pasted input and explains them. The explanations are in static/help/messages.yaml.
package explain

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/static"
)

// Found is a message, and the range of the lines that contain it.
type Found struct {
	report.Message
	From, To int
	Subject  Subject
}

// Subject identifies the pod or node that a message is about. Unknown fields are empty.
type Subject struct{ Namespace, Pod, Node string }

const (
	longest = 4000 // the most bytes in one message
	most    = 200  // the most messages in one piece of input
)

var book = sync.OnceValue(func() *tree.Node {
	root, _ := tree.ParseYAML(static.Text("help/messages.yaml")) // A test checks that the file parses.
	return root
})

// lookUp returns the first entry that has a sign (an identifying substring) in the text, along with the entry's index and the sign's offset.
func lookUp(entries []*tree.Node, text string) (entry *tree.Node, rank, at int) {
	for rank, entry := range entries {
		for _, sign := range entry.Get("signs").Items() {
			if at := strings.Index(text, sign.Text); at >= 0 {
				return entry, rank, at
			}
		}
	}
	return nil, -1, -1
}

// unquoted undoes the escaping that YAML, JSON and chat apps apply to a message.
var unquoted = strings.NewReplacer("''", "'", `\'`, "'", "’", "'", `\"`, `"`, `\n`, " ", "&#39;", "'", "&quot;", `"`).Replace

// IsFailedScheduling reports whether a message is the scheduler's reason for leaving a pod Pending.
func IsFailedScheduling(message string) bool {
	entry, _, _ := lookUp(book().Get("messages").Items(), message)
	return entry.Get("pending").True()
}

var withoutSpaces = strings.NewReplacer(" ", "", "\r", "", "\n", "").Replace

// Find explains each message of the text.
func Find(text string, about Subject) (found []Found) {
	squeezed := withoutSpaces(text) // A sign may be wrapped at any point.
	entries := slices.DeleteFunc(slices.Clone(book().Get("messages").Items()), func(entry *tree.Node) bool {
		// An apostrophe may be escaped in the text, so a sign that has one is looked for in each line.
		return !slices.ContainsFunc(entry.Get("signs").Items(), func(sign *tree.Node) bool {
			return strings.Contains(sign.Text, "'") || strings.Contains(squeezed, withoutSpaces(sign.Text))
		})
	})
	for from, to := 0, 0; from < len(text) && len(found) < most; from = to {
		whole := unwrap(entries, text, from)
		line, entry, at := whole.line, whole.entry, whole.sign
		to = whole.to
		if entry == nil {
			continue
		}
		start := beginning(line, at)
		if start == at && line[at] == ' ' { // Without a node count, the line is only prose.
			continue
		}
		m := Found{From: from, To: to, Subject: about.in(strings.ToValidUTF8(line, ""))}
		m.Title, m.Meaning, m.Try, m.Command = entry.Value("title"), entry.Value("means"), entry.Value("try"), entry.Value("command")
		said := strings.ToValidUTF8(line[start:], "")
		if end := strings.Index(said, ".   "); end >= 0 { // A wide table has more columns after the message.
			said = said[:end+1]
		}
		m.Text, m.Parts = strings.TrimLeft(strings.TrimRight(strings.Join(strings.Fields(said), " "), "`'\",}|│* "), `>"* `), []report.Part{}
		if unit := entry.Value("counts"); unit != "" {
			count(&m.Message, unit)
		}
		for _, part := range entry.Get("parts").Items() {
			if present, _, at := lookUp([]*tree.Node{part}, m.Text); present != nil {
				m.Parts = append(m.Parts, report.Part{Reason: clauseAt(m.Text, at), Meaning: part.Value("means"), Try: part.Value("try")})
			}
		}
		m.Subject.address(&m.Message)
		found = append(found, m)
	}
	return found
}

// beginning returns the start of the message, which is the start of the column or the quotation that contains the sign.
func beginning(line string, sign int) (start int) {
	if strings.HasPrefix(line[sign:], " ") { // The message starts with the node count.
		return len(strings.TrimRight(line[:sign], "0123456789/"))
	}
	for _, border := range []string{"  ", "\t", ": ", "' ", `="`, `:"`, `: "`, ": '", "] ", "`"} {
		if at := strings.LastIndex(line[:sign], border); at >= 0 {
			start = max(start, at+len(border))
		}
	}
	return start
}

func clauseAt(text string, at int) string {
	const most = 80
	clause := text[at:min(len(text), at+most)]
	if end := strings.IndexAny(clause, ",;({"); end >= 0 {
		clause = clause[:end]
	}
	return strings.TrimSpace(strings.ToValidUTF8(clause, ""))
}

// in adds the pod, node and namespace that the line mentions. It takes only characters that are valid in a name, because the names go into a command.
func (s Subject) in(line string) Subject {
	after := func(signs ...string) string {
		for _, sign := range signs {
			if _, rest, found := strings.Cut(line, sign); found {
				return rest[:len(rest)-len(strings.TrimLeft(rest, nameLetters+"/"))]
			}
		}
		return ""
	}
	s.Pod = cmp.Or(s.Pod, after(`pods/"`, " pod/", `pod="`, "deletion Pod ", `evicting pod "`))
	s.Node = cmp.Or(s.Node, after(`drain node "`, " node/", " on node "))
	s.Namespace = cmp.Or(s.Namespace, after(`-n "`))
	if namespace, name, both := strings.Cut(s.Pod, "/"); both {
		s.Namespace, s.Pod = namespace, name
	}
	// In the output of kubectl get events -A, a row starts with the namespace and an age.
	if columns := strings.Fields(line); len(columns) > 5 && s.Namespace == "" && columns[1][0] <= '9' && slices.Contains(columns[2:6], "Warning") {
		s.Namespace = columns[0]
	}
	return s
}

const nameLetters = "abcdefghijklmnopqrstuvwxyz0123456789.-"

func (s Subject) address(m *report.Message) {
	safe := func(name, otherwise string) string {
		if name == "" || name[0] == '-' || strings.Trim(name, nameLetters) != "" {
			return otherwise
		}
		return name
	}
	namespace := "-n " + safe(s.Namespace, "NAMESPACE")
	m.Command = strings.NewReplacer("POD", safe(s.Pod, "POD")+" "+namespace, "NAMESPACE", namespace, "NODE:", "NODE:", "NODE", safe(s.Node, "NODE")).Replace(m.Command)
	m.About = []string{}
	if name := cmp.Or(s.Pod, s.Node); name != "" {
		m.About = []string{name}
	}
}
