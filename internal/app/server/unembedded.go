//go:build !site

package server

import "io/fs"

// Embedded returns the site that this program carries, or nil if it has none.
func Embedded() fs.FS { return nil }
