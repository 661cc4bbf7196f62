// Command inputs writes the browser benchmarks' large inputs into a folder.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/kubewhen/kubewhen/tests/fixture"
)

func main() {
	for name, text := range map[string]string{
		"dump.yaml":        fixture.Dump(200, 5000, false),
		"dump.json":        fixture.Dump(200, 5000, true),
		"large.json":       fixture.Dump(1000, 30_000, true),
		"plain-500.json":   fixture.Placement(fixture.Plain, 500, 2000),
		"spread-500.json":  fixture.Placement(fixture.Spread, 500, 2000),
		"plain-5000.json":  fixture.Placement(fixture.Plain, 5000, 500),
		"spread-5000.json": fixture.Placement(fixture.Spread, 5000, 500),
	} {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
