#!/bin/sh
# Runs a Go test binary as WebAssembly. The environment is emptied because Go allows it only 8 KB there.
exec env -i PATH="$PATH" TMPDIR="${TMPDIR:-/tmp}" "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" "$@"
