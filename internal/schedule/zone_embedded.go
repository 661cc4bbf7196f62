//go:build !nodata

package schedule

import _ "embed"

// zoneArchive is a copy of Go's lib/time/zoneinfo.zip (IANA release 2025c, public domain).
//
//go:embed zoneinfo.zip
var zoneArchive string
