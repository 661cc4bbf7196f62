package schedule

import (
	"bytes"
	"encoding/binary"
	"strings"
	"time"
)

// loadExpanded loads a time zone with every transition listed up to 2100. Go's own files stop at the last rule change. After that, Go parses the
// rule again for every call to Hour or Minute, and a cron search makes hundreds of those calls.
func loadExpanded(name string, data []byte) (*time.Location, error) {
	const lastYear, mostKinds = 2100, 255
	slim, err := time.LoadLocationFromTZData(name, data)
	rule := string(data[bytes.LastIndexByte(data[:len(data)-1], '\n'):])
	if err != nil || !strings.Contains(rule, ",") { // A rule with no DST is quick to parse.
		return slim, err
	}
	var times, kindOf, kinds, names []byte
	known, last := map[string]byte{}, ""
	for t := time.Date(1800, 1, 1, 0, 0, 0, 0, slim); t.Year() < lastYear && len(known) < mostKinds; {
		abbreviation, offset := t.Zone()
		kind := append(binary.BigEndian.AppendUint32(nil, uint32(offset)), 0)
		if t.IsDST() {
			kind[4] = 1
		}
		if key := string(kind) + abbreviation; key != last {
			if _, seen := known[key]; !seen {
				known[key] = byte(len(kinds) / 6)
				kinds, names = append(append(kinds, kind...), byte(len(names))), append(append(names, abbreviation...), 0)
			}
			if last != "" {
				times, kindOf = binary.BigEndian.AppendUint64(times, uint64(t.Unix())), append(kindOf, known[key])
			}
			last = key
		}
		_, end := t.ZoneBounds()
		if !end.After(t) {
			end = t.Add(time.Hour) // ZoneBounds ends a leap year one day early.
		}
		t = end
	}
	header := "TZif2" + strings.Repeat("\x00", 15)
	file := []byte(header + strings.Repeat("\x00", 24) + header + strings.Repeat("\x00", 12))
	for _, count := range []int{len(kindOf), len(kinds) / 6, len(names)} {
		file = binary.BigEndian.AppendUint32(file, uint32(count))
	}
	return time.LoadLocationFromTZData(name, []byte(string(file)+string(times)+string(kindOf)+string(kinds)+string(names)+rule))
}
