//go:build js && wasm

package main

import (
	"runtime/debug"
	"runtime/metrics"
)

// WebAssembly memory never shrinks, so the peak is what counts: collect rarely while the heap is small,
// and more often as it nears the ceiling.
const (
	lazyPercent = 1200
	ceiling     = 176 << 20
)

// heapLimit keeps the collector's soft limit above the live heap. A fixed limit would have the
// collector run without pause on an input that needs more.
type heapLimit struct {
	live  []metrics.Sample
	bytes int64
}

func newHeapLimit() *heapLimit {
	debug.SetGCPercent(lazyPercent)
	return &heapLimit{live: []metrics.Sample{{Name: "/gc/heap/live:bytes"}}}
}

func (h *heapLimit) adjust() {
	metrics.Read(h.live)
	live := int64(h.live[0].Value.Uint64())
	if bytes := max(ceiling, live+live/3); bytes != h.bytes {
		h.bytes = bytes
		debug.SetMemoryLimit(bytes)
	}
}
