//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// WebAssembly memory never shrinks, so the peak is what counts: collect rarely while the heap is small,
// and more often as it nears the ceiling.
const (
	lazyPercent  = 1200
	eagerPercent = 33
	ceiling      = 144 << 20
)

// pause is how long the engine must be left alone before it collects ahead of need. Just after an answer is
// when the next key is furthest off; any sooner, and it would collect between the steps of one answer.
const pause = 30 * time.Millisecond

// collector steers garbage collection, which here stops the engine for as long as it takes.
type collector struct {
	percent int64
	idle    *time.Timer
}

func newCollector() *collector {
	debug.SetGCPercent(lazyPercent)
	return &collector{idle: time.AfterFunc(pause, collectIfNear)}
}

// beforeCall aims the next collection at the ceiling. A memory limit would say that more directly, but
// a call that outgrows a limit collects without pause, and never returns.
func (c *collector) beforeCall() {
	c.idle.Stop()
	live := max(metric("/gc/heap/live:bytes"), 1)
	if percent := min(max(100*(ceiling-live)/live, eagerPercent), lazyPercent); percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(int(percent))
	}
}

func (c *collector) afterCall() { c.idle.Reset(pause) }

// collectIfNear does now what the next few edits would otherwise have to wait for.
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
