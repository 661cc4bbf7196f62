package schedule

import (
	"encoding/binary"
	"errors"
	"sort"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kubewhen/kubewhen/internal/words"
)

// UseZones supplies zoneinfo.zip to a program that was built without it. It must come before any other call.
func UseZones(archive string) { zoneArchive = archive }

var loadedZones = struct {
	sync.Mutex
	byName    map[string]*time.Location
	histories map[*time.Location]zoneHistory
}{byName: map[string]*time.Location{}, histories: map[*time.Location]zoneHistory{}}

// zoneFiles yields each zone's name and data. The entries are not compressed, so archive/zip is not worth its size.
func zoneFiles(yield func(name, data string) bool) {
	const headerSize = 30
	for rest := zoneArchive; strings.HasPrefix(rest, "PK\x03\x04"); {
		header := []byte(rest[:headerSize])
		nameEnd := headerSize + int(binary.LittleEndian.Uint16(header[26:]))
		start := nameEnd + int(binary.LittleEndian.Uint16(header[28:]))
		end := start + int(binary.LittleEndian.Uint32(header[18:]))
		if !yield(rest[headerSize:nameEnd], rest[start:end]) {
			return
		}
		rest = rest[end:]
	}
}

// LoadZone finds an IANA zone by its exact name, whatever the host has installed. "" means UTC.
func LoadZone(name string) (*time.Location, error) {
	if name == "" || name == "UTC" {
		return time.UTC, nil
	}
	loadedZones.Lock()
	defer loadedZones.Unlock()
	if zone := loadedZones.byName[name]; zone != nil {
		return zone, nil
	}
	for candidate, data := range zoneFiles {
		if candidate != name {
			continue
		}
		zone, err := loadSpeltOut(candidate, data)
		loadedZones.byName[candidate] = zone
		return zone, err
	}
	return nil, errors.New("unknown time zone " + name)
}

// zoneHistory is what a cron search must know of all of a zone's clock changes.
type zoneHistory struct {
	leaps        []clockChange // jumps forward by half a day or more, at which robfig can loop for ever
	largestShift time.Duration
}

func historyOf(zone *time.Location) zoneHistory {
	loadedZones.Lock()
	defer loadedZones.Unlock()
	history, known := loadedZones.histories[zone]
	if known {
		return history
	}
	// The first leap was in 1844, and later years only repeat earlier ones.
	for _, change := range clockChanges(zone, newYear(1840), newYear(2030)) {
		if history.largestShift = max(history.largestShift, change.shift().Abs()); change.shift() >= day/2 {
			history.leaps = append(history.leaps, change)
		}
	}
	loadedZones.histories[zone] = history
	return history
}

// ZoneNames lists every zone in alphabetical order.
func ZoneNames() []string {
	var names []string
	for name := range zoneFiles {
		names = append(names, name)
	}
	sort.Strings(names)
	return names
}

// zoneAliases pairs what people write with the best-known zone that it describes.
var zoneAliases = [...][2]string{
	{"z", "UTC"}, {"pst", "America/Los_Angeles"}, {"pdt", "America/Los_Angeles"}, {"mdt", "America/Denver"},
	{"cst", "America/Chicago"}, {"cdt", "America/Chicago"}, {"edt", "America/New_York"}, {"bst", "Europe/London"},
	{"cest", "Europe/Berlin"}, {"eest", "Europe/Athens"}, {"ist", "Asia/Kolkata"}, {"jst", "Asia/Tokyo"},
	{"kst", "Asia/Seoul"}, {"sgt", "Asia/Singapore"}, {"aest", "Australia/Sydney"}, {"aedt", "Australia/Sydney"},
	{"beijing", "Asia/Shanghai"}, {"mumbai", "Asia/Kolkata"}, {"delhi", "Asia/Kolkata"},
	{"-9:30", "Pacific/Marquesas"}, {"-3:30", "America/St_Johns"}, {"+3:30", "Asia/Tehran"}, {"+4:30", "Asia/Kabul"},
	{"+5:30", "Asia/Kolkata"}, {"+5:45", "Asia/Kathmandu"}, {"+6:30", "Asia/Yangon"}, {"+8:45", "Australia/Eucla"},
	{"+9:30", "Australia/Darwin"}, {"+10:30", "Australia/Lord_Howe"}, {"+12:45", "Pacific/Chatham"},
}

func aliasedZone(alias string) string {
	for _, pair := range zoneAliases {
		if pair[0] == alias {
			return pair[1]
		}
	}
	return ""
}

// SuggestZone returns the zone that an unknown name most likely means, or "".
func SuggestZone(name string) string {
	name = strings.ToLower(strings.Join(strings.Fields(name), "_"))
	names := ZoneNames()
	for _, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return candidate
		}
	}
	place := lastPart(name)
	offset := strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(place, "_", ""), "utc"), "gmt")
	if strings.HasPrefix(offset, "+") || strings.HasPrefix(offset, "-") {
		return zoneAtOffset(offset[:1], offset[1:])
	}
	if zone := aliasedZone(place); zone != "" {
		return zone
	}
	places := make([]string, len(names))
	for i, candidate := range names {
		places[i] = lastPart(candidate)
	}
	// Nearly any short word is one slip away from some abbreviation.
	if len(place) > 4 {
		place = words.Closest(place, places)
	}
	for i, candidate := range places {
		if strings.EqualFold(candidate, place) {
			return names[i]
		}
	}
	return ""
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func zoneAtOffset(sign, clock string) string {
	hourText, minuteText, hasColon := strings.Cut(clock, ":")
	if !hasColon && len(clock) > 2 {
		hourText, minuteText = clock[:len(clock)-2], clock[len(clock)-2:]
	}
	hours, ok := number(hourText)
	// The Etc zones carry POSIX's sign, which is the reverse of everyone else's.
	switch {
	case !ok:
		return ""
	case minuteText != "" && minuteText != "00":
		return aliasedZone(sign + strconv.Itoa(hours) + ":" + minuteText)
	case hours == 0:
		return "UTC"
	case sign == "+" && hours <= 14:
		return "Etc/GMT-" + strconv.Itoa(hours)
	case sign == "-" && hours <= 12:
		return "Etc/GMT+" + strconv.Itoa(hours)
	}
	return ""
}
