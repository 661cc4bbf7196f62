//go:build js && wasm

// Command wasm is the engine that runs in the page's worker. It takes requests and returns replies as JSON.
package main

import (
	"strings"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/static"
)

func main() {
	files, zones, _ := strings.Cut(string(bytesOf(js.Global().Get("kubewhenData"))), "\x00")
	static.Use(files)
	schedule.UseZones(zones)
	hub := session.NewHub()
	heap := newCollector()
	js.Global().Set("kubewhenCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		heap.beforeCall()
		defer heap.afterCall()
		request, data := []byte(args[0].String()), bytesOf(args[1])
		began := time.Now()
		reply := hub.Call(request, data, func() time.Duration { return time.Since(began) })
		return unsafe.String(unsafe.SliceData(reply), len(reply)) // JavaScript copies the reply before the next call.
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
