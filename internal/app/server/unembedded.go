//go:build !site

package server

import "io/fs"

// Embedded returns the site that is embedded in this binary, or nil if there is none.
func Embedded() fs.FS { return nil }
