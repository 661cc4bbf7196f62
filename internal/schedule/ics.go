package schedule

import (
	"hash/fnv"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// CalendarEntry is one run. If End is not after Start, the entry has no duration.
type CalendarEntry struct {
	Key                string // Key identifies the run, and is the same in every export.
	Title, Description string
	Start, End         time.Time
}

// ICS formats the entries as an iCalendar file (RFC 5545). A run has the same UID in every export, so importing again updates it. The format
// doesn't allow an empty calendar, so with no entries the file contains a note instead.
func ICS(entries []CalendarEntry, stamp time.Time) string {
	var out strings.Builder
	write := func(lines ...string) {
		for _, line := range lines {
			writeFolded(&out, line)
		}
	}
	write("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//kubewhen//kubewhen//EN", "CALSCALE:GREGORIAN")
	seen := map[string]int{}
	for _, entry := range entries {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(entry.Key))
		uid := strconv.FormatUint(hash.Sum64(), 16)
		seen[uid]++
		if seen[uid] > 1 {
			uid += "-" + strconv.Itoa(seen[uid])
		}
		write("BEGIN:VEVENT", "UID:"+uid+"@kubewhen", "DTSTAMP:"+icsTime(stamp), "DTSTART:"+icsTime(entry.Start))
		if entry.End.Unix() > entry.Start.Unix() {
			write("DTEND:" + icsTime(entry.End))
		}
		write("SUMMARY:" + icsText(entry.Title))
		if entry.Description != "" {
			write("DESCRIPTION:" + icsText(entry.Description))
		}
		write("END:VEVENT")
	}
	if len(entries) == 0 {
		write("BEGIN:VJOURNAL", "UID:nothing-fires@kubewhen", "DTSTAMP:"+icsTime(stamp), "SUMMARY:No scheduled runs", "END:VJOURNAL")
	}
	write("END:VCALENDAR")
	return out.String()
}

func icsTime(t time.Time) string { return t.UTC().Format("20060102T150405Z") }

func icsText(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\n' || r == '\r':
			out.WriteString(`\n`)
		case r == '\\' || r == ';' || r == ',':
			out.WriteString(`\` + string(r))
		case r >= ' ' && r != 0x7f || r == '\t':
			out.WriteRune(r)
		}
	}
	return out.String()
}

// writeFolded keeps each line within 75 bytes, counting the space that marks a continuation.
func writeFolded(out *strings.Builder, line string) {
	for room := 75; len(line) > room; room = 74 {
		for !utf8.RuneStart(line[room]) {
			room--
		}
		out.WriteString(line[:room] + "\r\n ")
		line = line[room:]
	}
	out.WriteString(line + "\r\n")
}
