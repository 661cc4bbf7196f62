//go:build nodata

package static

import (
	"encoding/json"
	"sync"
)

var packed string

// Use supplies the files, as a JSON object of texts by path. The page fetches them beside the engine.
func Use(object string) { packed = object }

var files = sync.OnceValue(func() (texts map[string]string) {
	_ = json.Unmarshal([]byte(packed), &texts) // the build wrote it
	return texts
})
