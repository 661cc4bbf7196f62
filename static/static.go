// Package static holds the examples and lessons that are built into the engine, so that they work offline.
// It is not part of the public API.
package static

import "embed"

// Files has examples/NAME.yaml and lessons/NN-ID.md.
//
//go:embed examples lessons
var Files embed.FS
