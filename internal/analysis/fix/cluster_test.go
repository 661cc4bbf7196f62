package fix_test

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

var start = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func simulate(text string) *result.Run {
	return result.Finish(sim.New(load.NewLoader().Load(manifest.File{Name: "text", Text: text}), sim.Options{Now: start}))
}

func withEvents(cluster string, events ...string) string {
	return cluster + "---\napiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  duration: 3h\n  events: [" + strings.Join(events, ", ") + "]\n"
}
