//go:build nodata

package schedule

// zoneArchive starts empty in this build. The page downloads the time zones separately and calls UseZones.
var zoneArchive string
