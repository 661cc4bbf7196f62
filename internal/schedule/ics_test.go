package schedule

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestICSEscapesFoldsAndKeepsUIDs(t *testing.T) {
	start := at(t, "2026-01-06T09:00-08:00")
	long := strings.Repeat("é日", 60)
	instant := CalendarEntry{Key: "job", Title: "job", Start: start}
	file := ICS([]CalendarEntry{{"a", "a,b;c\\\r\nEND:VEVENT\x00", long, start, start.Add(time.Hour)}, instant, instant}, start2026)

	for line := range strings.SplitSeq(file, "\r\n") {
		assert.LessOrEqual(t, len(line), 75)
		assert.True(t, utf8.ValidString(line))
	}
	assert.Contains(t, strings.ReplaceAll(file, "\r\n ", ""), "DTSTAMP:20260101T000000Z\r\nDTSTART:20260106T170000Z\r\nDTEND:20260106T180000Z\r\n"+
		`SUMMARY:a\,b\;c\\\nEND:VEVENT`+"\r\nDESCRIPTION:"+long+"\r\nEND:VEVENT\r\n")
	assert.Equal(t, 1, strings.Count(file, "DTEND"))

	uids := regexp.MustCompile(`UID:\S+`).FindAllString(file, -1)
	require.Len(t, uids, 3)
	assert.NotEqual(t, uids[1], uids[2])
	assert.Contains(t, ICS([]CalendarEntry{instant}, start), uids[1])
}
