//go:build !nodata

package static

import (
	"embed"
	"io/fs"
	"sync"
)

//go:embed examples help lessons
var embedded embed.FS

// Nothing that is embedded can fail to be read.
var files = sync.OnceValue(func() map[string]string {
	texts := map[string]string{}
	paths, _ := fs.Glob(embedded, "*/*")
	for _, path := range paths {
		content, _ := embedded.ReadFile(path)
		texts[path] = string(content)
	}
	return texts
})

// Use is for a program that was built without the files.
func Use(string) {}
