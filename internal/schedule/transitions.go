package schedule

import (
	"bytes"
	"encoding/binary"
	"strings"
	"time"
)

// loadSpeltOut loads a zone with its transitions listed up to 2100. Go's own files stop at the last change of rule,
// and past that it parses the rule again for every Hour or Minute of a time, of which a cron search asks hundreds.
func loadSpeltOut(name string, data []byte) (*time.Location, error) {
	const lastYear, mostKinds = 2100, 255
	slim, err := time.LoadLocationFromTZData(name, data)
	rule := string(data[bytes.LastIndexByte(data[:len(data)-1], '\n'):])
	if err != nil || !strings.Contains(rule, ",") { // a rule with no clock change is quick to parse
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
			end = t.Add(time.Hour) // Go ends a leap year a day early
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
