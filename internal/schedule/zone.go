package schedule

import (
	"archive/zip"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// UseZones supplies zoneinfo.zip to a program that was built without it. Call it before anything else in this package.
func UseZones(archive string) { zoneArchive = archive }

var loadedZones = struct {
	sync.Mutex
	byName    map[string]*time.Location
	histories map[*time.Location]zoneHistory
}{byName: map[string]*time.Location{}, histories: map[*time.Location]zoneHistory{}}

// zoneFiles has a file for each zone, under the zone's name.
var zoneFiles = sync.OnceValue(func() *zip.Reader {
	archive, err := zip.NewReader(strings.NewReader(zoneArchive), int64(len(zoneArchive)))
	if err != nil {
		panic("the built-in time zone database is corrupt: " + err.Error())
	}
	return archive
})

// LoadZone finds an IANA time zone by its exact name, without using the host's database. "" means UTC.
func LoadZone(name string) (*time.Location, error) {
	if name == "" || name == "UTC" {
		return time.UTC, nil
	}
	loadedZones.Lock()
	defer loadedZones.Unlock()
	if zone := loadedZones.byName[name]; zone != nil {
		return zone, nil
	}
	data, err := fs.ReadFile(zoneFiles(), name)
	if err != nil {
		return nil, errors.New("unknown time zone " + name)
	}
	zone, err := loadExpanded(name, data)
	loadedZones.byName[name] = zone
	return zone, err
}

// zoneHistory summarizes a time zone's offset changes for the cron search.
type zoneHistory struct {
	leaps        []clockChange // These are forward jumps of half a day or more, at which robfig/cron can loop indefinitely.
	largestShift time.Duration
}

func historyOf(zone *time.Location) zoneHistory {
	loadedZones.Lock()
	defer loadedZones.Unlock()
	history, known := loadedZones.histories[zone]
	if known {
		return history
	}
	// The first leap was in 1844, and the years after 2030 only repeat earlier rules.
	for _, change := range clockChanges(zone, newYear(1840), newYear(2030)) {
		history.largestShift = max(history.largestShift, change.shift().Abs())
		if change.shift() >= day/2 {
			history.leaps = append(history.leaps, change)
		}
	}
	loadedZones.histories[zone] = history
	return history
}

// ZoneNames lists every zone in alphabetical order.
func ZoneNames() []string {
	var names []string
	for _, file := range zoneFiles().File {
		names = append(names, file.Name)
	}
	slices.Sort(names)
	return names
}

// zoneAliases maps common abbreviations, cities and offsets to the best-known matching time zone.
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
	// Nearly any short word is one typo away from some abbreviation.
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
	// The Etc zones use the POSIX sign convention, which is the reverse of the usual one.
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
