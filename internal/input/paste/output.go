package paste

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// asOutput reports whether the input contains kubectl's output, and returns it without color codes.
// Such output often follows prose, so the splitter has to know about it before it reads the first line.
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
		case open.holds(l) && !IsFence(l.Content) && (!inProse || !beginsTable(l) && !beginsSomething(plain, l)):
		case beginsTable(l), beginsDiff(plain, l), beginsDescription(plain, l, open):
			return plain, true
		case beginsHelmReport(plain, l):
			at, open = helmReportEnd(plain, at), noDocument
		case strings.HasPrefix(l.Content, "apiVersion:"):
			open, inProse = documentAt(l), false
		case beginsSomething(plain, l), IsFence(l.Content), isLogLine(l.Content):
			open = noDocument
		case messageEnd(plain, l, open) > l.From:
			return plain, true
		case !open.exists():
			open = documentAt(l)
			inProse = mayBeProse(open.firstLine)
		}
	}
	// Output that was converted to YAML still has the original prose around it.
	return plain, strings.Contains(plain, "uid: "+kube.FromTable.Saved()) || strings.Contains(plain, "uid: "+kube.FromDescription.Saved())
}

// plainOutput removes color codes and non-breaking spaces. It pads each line to its original length, so that offsets don't change.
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

// passOver skips a recognized line, and ends the open document before it.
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

// takeMessage skips a cluster message, so that it becomes prose. The loader searches the prose for messages later.
func takeMessage(s *splitter, l lines.Line) (int, bool) {
	end := messageEnd(s.text, l, s.open)
	if end > l.From {
		s.flush(l.From)
	}
	return end, end > l.From
}

// messageEnd returns the offset after the cluster message that starts on this line, or the line's own offset if none does.
func messageEnd(text string, l lines.Line, open document) int {
	if content := l.Content; !strings.Contains(content, " ") || !open.mayBeProse() && lines.StartsWithKey(content) || strings.ContainsAny(content[:1], "{-") ||
		tree.BeginsJSON(content) {
		return l.From
	}
	return wrappedEnd(text, l)
}

// wrappedEnd is like explain.End, but it stops before a line that starts some other input.
func wrappedEnd(text string, first lines.Line) int {
	end := explain.End(text, first.From)
	for at := first.Next; at < end; {
		l := lines.At(text, at)
		if !strings.HasPrefix(l.Content, ",") && beginsSomething(text, l) || beginsTable(l) { // A comma could start a schedule.
			return at
		}
		at = l.Next
	}
	return end
}

// isCommandOutput recognizes lines such as "node/worker-1 cordoned".
func isCommandOutput(content string) bool {
	object, verb, _ := strings.Cut(content, " ")
	return strings.Contains(object, "/") && !strings.HasSuffix(object, ":") && slices.Contains(
		[]string{"created", "configured", "unchanged", "tainted", "untainted", "modified", "labeled", "cordoned", "uncordoned", "drained", "evicted", "scaled", "patched", "annotated", "restarted", "paused", "resumed", "rolled back", "image updated", "condition met"}, verb)
}

// isLogLine recognizes what kubectl and helm print on standard error.
func isLogLine(content string) bool {
	const klog = "I1225 10:00:00."
	isKlog := len(content) > len(klog) && strings.IndexByte("IWE", content[0]) >= 0 && content[5] == ' ' && strings.Trim(content[1:len(klog)], "0123456789 :.") == ""
	begins := func(start string) bool { return strings.HasPrefix(content, start) }
	return isKlog || slices.ContainsFunc(failures, begins) || slices.ContainsFunc([]string{"Warning: ", "No resources found", "Pulled: ", "Digest: sha256:"}, begins)
}

// failures are the prefixes of the errors that kubectl prints when a request fails.
var failures = []string{"Error from server", "The connection to the server", "Unable to connect to the server", "error: You must be logged in"}

// FailureIn returns the offset of an error that kubectl prints when a request fails, or -1.
func FailureIn(text string) int {
	for _, start := range failures {
		if at := strings.Index(text, start); at >= 0 {
			return at
		}
	}
	return -1
}
