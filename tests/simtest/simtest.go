// Package simtest has what the tests of the analysis packages share.
package simtest

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Start is when the simulations begin.
var Start = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

// Editor is the file that Simulate reads a text from.
func Editor(text string) manifest.File { return manifest.File{Name: "editor", Text: text} }

// Simulate runs a text's simulation to its end.
func Simulate(text string) *result.Run {
	return result.Finish(sim.New(load.NewLoader().Load(Editor(text)), sim.Options{Now: Start}))
}

// WithEvents adds a Scenario that has the events and lasts three hours.
func WithEvents(cluster string, events ...string) string {
	return cluster + "---\napiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  duration: 3h\n  events: [" + strings.Join(events, ", ") + "]\n"
}

// WithDisk is a Deployment whose pod requests one CPU and uses the PVC "data".
const WithDisk = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {selector: {matchLabels: {app: app}}, template: {metadata: {labels: {app: app}},
  spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}], volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}}}}
`

// TwoInAZone has two nodes with one CPU each. It ends with a document separator.
const TwoInAZone = `{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 1}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a2, labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 1}}}
---
`

// Loader returns a loader that knows the file from Editor as the editor.
func Loader() *load.Loader {
	loader := load.NewLoader()
	loader.Editor = Editor("").Name
	return loader
}
