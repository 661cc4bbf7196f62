//go:build !nodata

package static

import (
	"embed"
	"io/fs"
	"sync"
)

//go:embed examples help lessons
var embedded embed.FS

// Reading an embedded file can't fail, so errors are ignored.
var files = sync.OnceValue(func() map[string]string {
	texts := map[string]string{}
	paths, _ := fs.Glob(embedded, "*/*")
	for _, path := range paths {
		content, _ := embedded.ReadFile(path)
		texts[path] = string(content)
	}
	return texts
})

// Use does nothing here. It supplies the files in a build that doesn't embed them.
func Use(string) {}
