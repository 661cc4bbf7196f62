package paste

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// takeContainerLog skips a log that kubectl cluster-info dump prints between its lists. Its lines may look like any kind of input.
func takeContainerLog(s *splitter, l lines.Line) (int, bool) {
	container, isStart := strings.CutPrefix(l.Content, "==== START logs for container ")
	if !isStart {
		return 0, false
	}
	s.flush(l.From)
	end := strings.Index(s.text[l.Next:], "==== END logs for container "+container)
	if end < 0 { // The dump was cut off.
		return len(s.text), true
	}
	return lines.At(s.text, l.Next+end).Next, true
}
