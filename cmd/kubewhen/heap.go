package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// boundGarbage lets garbage grow by a fixed amount, where Go would let it double a large run's memory. It renews itself at each collection.
func boundGarbage() {
	const headroom, mostPercent = 64 << 20, 400
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetGCPercent(mostPercent)
	// Past a gigabyte a collection takes seconds, so they are spaced wider. The limit also counts the runtime's own memory.
	debug.SetMemoryLimit(live + max(headroom, live/12, (live-1<<30)/3) + headroom/2)
	runtime.AddCleanup(new([2]*int), func(struct{}) { boundGarbage() }, struct{}{})
}
