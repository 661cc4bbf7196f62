package session

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/present/say"
)

// scheduleFields explains each field of the schedules in the editor.
func (s *Session) scheduleFields() (marks []Mark) {
	for schedule := range s.latest.Run.Schedules().Values() {
		if !inEditor(schedule.Item()) || len(marks) >= 5*mostMarks {
			continue
		}
		place := schedule.Item().Locate(schedule.Path())
		written := s.text[place.From:place.To]
		start, at := units(s.text[:place.From]), 0
		for _, field := range schedule.Times().Fields() {
			from := indexOfField(written, at, field.Text)
			if from < 0 { // A macro such as @daily doesn't spell out its fields.
				break
			}
			at = from + len(field.Text)
			marks = append(marks, Mark{From: start + units(written[:from]), To: start + units(written[:at]), Message: prose(say.Field(field))})
		}
	}
	return marks
}

// indexOfField finds a field's text at or after an offset, as a whole word. It returns -1 if the field isn't there.
func indexOfField(written string, at int, field string) int {
	const around = " \t\"'`()="
	for from := at; from+len(field) <= len(written); from++ {
		to := from + len(field)
		if strings.EqualFold(written[from:to], field) && (from == 0 || strings.Contains(around, written[from-1:from])) &&
			(to == len(written) || strings.Contains(around, written[to:to+1])) {
			return from
		}
		if written[from] == '@' && !strings.HasPrefix(written[from:], "@every") {
			break
		}
	}
	return -1
}
