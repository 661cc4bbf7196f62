package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// asOutput reports whether the text shows any of kubectl's output. Output comes from terminals and web pages, and with prose before it,
// so this has to be known before the first line is read. Such a text is returned without its colors.
func asOutput(text string) (plain string, found bool) {
	const longest = 1 << 20 // A larger text is a dump.
	if len(text) > longest {
		return "", false
	}
	plain, open, inProse := plainOutput(text), noDocument, false
	for at := 0; at < len(plain); {
		l := lines.At(plain, at)
		at = l.Next
		switch {
		case l.Blank():
		case open.holds(l) && !isFence(l.Content) && (!inProse || !beginsTable(l) && !beginsSomething(plain, l)):
		case beginsTable(l), beginsDiff(plain, l), beginsDescription(plain, l, open):
			return plain, true
		case beginsHelmReport(plain, l):
			at, open = helmReportEnd(plain, at), noDocument
		case strings.HasPrefix(l.Content, "apiVersion:"):
			open, inProse = documentAt(l), false
		case beginsSomething(plain, l), isFence(l.Content), isLogLine(l.Content):
			open = noDocument
		case isMessage(l, open):
			return plain, true
		case !open.exists():
			open = documentAt(l)
			inProse = mayBeProse(open.firstLine)
		}
	}
	// Output that was turned into YAML still has its prose round it.
	return plain, strings.Contains(plain, "uid: "+kube.FromTable.Saved()) || strings.Contains(plain, "uid: "+kube.FromDescription.Saved())
}

// plainOutput takes colors and no-break spaces away. Each line keeps its length, and so its offset.
func plainOutput(text string) string {
	if !strings.Contains(text, "\x1b[") && !strings.Contains(text, "\u00a0") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		plain := strings.ReplaceAll(lines.DropColors(content), "\u00a0", " ")
		out.WriteString(plain + strings.Repeat(" ", len(content)-len(plain)) + line[len(content):])
	}
	return out.String()
}

// passOver ends the open document at a line that is no part of it, if the line is one of those.
func (s *splitter) passOver(l lines.Line, recognized bool) (int, bool) {
	if recognized {
		s.flush(l.From)
	}
	return l.Next, recognized
}

func takeCommandOutput(s *splitter, l lines.Line) (int, bool) {
	return s.passOver(l, isCommandOutput(l.Content))
}

func takeLogLine(s *splitter, l lines.Line) (int, bool) { return s.passOver(l, isLogLine(l.Content)) }

// takeMessage leaves a cluster's message as prose, in which the loader finds it.
func takeMessage(s *splitter, l lines.Line) (int, bool) { return s.passOver(l, isMessage(l, s.open)) }

func isMessage(l lines.Line, open document) bool {
	content := l.Content
	return strings.Contains(content, " ") && (open.mayBeProse() || !lines.StartsWithKey(content)) && !strings.ContainsAny(content[:1], "{-") &&
		!tree.BeginsJSON(content) && explain.Holds(content)
}

// isCommandOutput knows lines such as "node/worker-1 cordoned".
func isCommandOutput(content string) bool {
	object, verb, _ := strings.Cut(content, " ")
	return strings.Contains(object, "/") && !strings.HasSuffix(object, ":") && slices.Contains(
		[]string{"created", "configured", "unchanged", "tainted", "untainted", "modified", "labeled", "cordoned", "uncordoned", "drained", "evicted", "scaled", "patched", "annotated", "restarted", "paused", "resumed", "rolled back", "image updated", "condition met"}, verb)
}

// isLogLine knows what kubectl and helm print on standard error.
func isLogLine(content string) bool {
	const klog = "I1225 10:00:00."
	isKlog := len(content) > len(klog) && strings.IndexByte("IWE", content[0]) >= 0 && content[5] == ' ' && strings.Trim(content[1:len(klog)], "0123456789 :.") == ""
	begins := func(start string) bool { return strings.HasPrefix(content, start) }
	return isKlog || slices.ContainsFunc(failures, begins) || slices.ContainsFunc([]string{"Warning: ", "No resources found", "Pulled: ", "Digest: sha256:"}, begins)
}

// failures are how kubectl says that it got no answer.
var failures = []string{"Error from server", "The connection to the server", "Unable to connect to the server", "error: You must be logged in"}

// FailureIn finds where kubectl says that it got no answer, or gives -1.
func FailureIn(text string) int {
	for _, start := range failures {
		if at := strings.Index(text, start); at >= 0 {
			return at
		}
	}
	return -1
}
