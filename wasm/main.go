//go:build js && wasm

// Command wasm is the engine as the page's worker runs it: JSON in, JSON out.
package main

import (
	"syscall/js"
	"time"

	"github.com/kubewhen/kubewhen/internal/session"
)

// slice is how long one step may work. It is under a frame, so that playback and new text get their turn.
const slice = 12 * time.Millisecond

func main() {
	hub := session.NewHub()
	heap := newHeapLimit()
	js.Global().Set("kubewhenCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		heap.adjust()
		request, data := []byte(args[0].String()), bytesOf(args[1])
		deadline := time.Now().Add(slice)
		return string(hub.Call(request, data, func() bool { return time.Now().Before(deadline) }))
	}))
	select {}
}

func bytesOf(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
