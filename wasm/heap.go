//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// WebAssembly memory never shrinks, so the peak heap size is what matters. The collector runs rarely while the heap is small, and more often as the
// heap nears the ceiling.
const (
	lazyPercent  = 1200
	eagerPercent = 33
	ceiling      = 144 << 20
)

// pause is how long the engine must be idle before it collects early. The best moment is just after a result, when the next keystroke is furthest
// away. With a shorter pause, it would collect between the steps of one simulation.
const pause = 30 * time.Millisecond

// collector controls garbage collection, which blocks the engine while it runs.
type collector struct {
	percent int64
	idle    *time.Timer
}

func newCollector() *collector {
	debug.SetGCPercent(lazyPercent)
	return &collector{idle: time.AfterFunc(pause, collectIfNear)}
}

// beforeCall sets the GC percentage so that the next collection happens near the ceiling. A memory limit would be more direct, but a call that
// exceeded the limit would collect continuously and never return.
func (c *collector) beforeCall() {
	c.idle.Stop()
	live := max(metric("/gc/heap/live:bytes"), 1)
	if percent := min(max(100*(ceiling-live)/live, eagerPercent), lazyPercent); percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(int(percent))
	}
}

func (c *collector) afterCall() { c.idle.Reset(pause) }

// collectIfNear collects now if a collection is due soon, so that the next few edits don't have to wait for it.
func collectIfNear() {
	if halfway := (metric("/gc/heap/live:bytes") + metric("/gc/heap/goal:bytes")) / 2; metric("/memory/classes/heap/objects:bytes") > halfway {
		runtime.GC()
	}
}

func metric(name string) int64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
