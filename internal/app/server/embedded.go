//go:build site

package server

import (
	"embed"
	"io/fs"
)

// `make install` copies the built site here for the length of the build.
//
//go:embed site
var embedded embed.FS

// Embedded returns the site that this program carries, or nil if it has none.
func Embedded() fs.FS {
	site, _ := fs.Sub(embedded, "site") // It fails only for a malformed name.
	return site
}
