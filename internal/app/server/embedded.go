//go:build site

package server

import (
	"embed"
	"io/fs"
)

// `make install` copies the built site here, and removes it after the build.
//
//go:embed site
var embedded embed.FS

// Embedded returns the site that is embedded in this binary, or nil if there is none.
func Embedded() fs.FS {
	site, _ := fs.Sub(embedded, "site") // It fails only for a malformed name.
	return site
}
