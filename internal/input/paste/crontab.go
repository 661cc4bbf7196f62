package paste

import (
	"regexp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

var settingName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

func takeCronZone(s *splitter, l lines.Line) (int, bool) {
	if !strings.HasPrefix(l.Content, "CRON_TZ") {
		return 0, false
	}
	return takeCronSetting(s, l)
}

// takeCronSetting consumes a NAME=value line of a crontab. Only CRON_TZ affects the schedules below it.
func takeCronSetting(s *splitter, l lines.Line) (int, bool) {
	name, value, found := strings.Cut(l.Content, "=")
	name = strings.TrimSpace(name)
	if !found || !settingName.MatchString(name) || shell.MentionsChange(l.Content) {
		return 0, false
	}
	bare := crontab.BareSchedule(value)
	if strings.HasSuffix(name, "TZ") && strings.Contains(bare, " ") {
		return 0, false // A schedule follows on the same line.
	}
	s.flush(l.From)
	if name != "CRON_TZ" {
		return l.Next, true
	}
	s.zone = bare
	if crontab.HasComment(value) {
		s.add(manifest.CommentedZone, l.From+l.Indent, l.From+l.Indent+len(l.Content), manifest.Inherited{Zone: bare})
	} else {
		s.use(l.From, l.Next)
	}
	return l.Next, true
}

func takeSchedule(s *splitter, l lines.Line) (int, bool) {
	if s.isMarkdownSentence(l) || !crontab.IsSchedule(l.Content) {
		return 0, false
	}
	s.flush(l.From)
	s.add(manifest.ScheduleLine, l.From+l.Indent, l.From+l.Indent+len(l.Content), manifest.Inherited{Zone: s.zone})
	return l.Next, true
}
