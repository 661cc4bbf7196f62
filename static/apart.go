//go:build nodata

package static

import (
	"encoding/json"
	"sync"
)

var packed string

// Use supplies the files as a JSON object that maps paths to contents. The page downloads them along with the engine.
func Use(object string) { packed = object }

var files = sync.OnceValue(func() (texts map[string]string) {
	_ = json.Unmarshal([]byte(packed), &texts) // The build wrote this JSON, so it is valid.
	return texts
})
