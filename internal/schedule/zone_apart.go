//go:build nozones

package schedule

// The page fetches the zones beside the engine, so that its cache keeps them from one release to the next.
var zoneArchive string
