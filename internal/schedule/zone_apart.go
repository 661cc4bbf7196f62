//go:build nodata

package schedule

// The page fetches the zones beside the engine.
var zoneArchive string
