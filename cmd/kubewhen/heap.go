package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// boundGarbage limits garbage to a fixed amount, because by default it could double the memory of a large simulation.
// It runs again after each garbage collection.
func boundGarbage() {
	const headroom, mostPercent = 64 << 20, 400
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetGCPercent(mostPercent)
	// Above a gigabyte, a collection takes seconds, so collections are made less frequent. The limit also counts the runtime's own memory.
	debug.SetMemoryLimit(live + max(headroom, live/12, (live-1<<30)/3) + headroom/2)
	runtime.AddCleanup(new([2]*int), func(struct{}) { boundGarbage() }, struct{}{})
}
