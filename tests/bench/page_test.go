package bench

import (
	"encoding/json"
	"path"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/static"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

type worker struct {
	b   *testing.B
	hub *session.Hub
}

func (w worker) call(request session.Request, data []byte) []byte {
	encoded, err := json.Marshal(request)
	require.NoError(w.b, err)
	return w.hub.Call(encoded, data, func() time.Duration { return 0 })
}

// edit does the worker's work for one keystroke, which is to load, simulate and render.
func (w worker) edit(text string) []byte {
	return w.call(session.Request{Method: "load", Text: text, Now: "2027-03-13T09:07:00Z", View: map[nav.Key]string{"app": "1"}}, nil)
}

func BenchmarkEditBesideADump(b *testing.B) {
	failure := func(minute int) string {
		return "apiVersion: kubewhen/v1\nkind: Scenario\nspec: {events: [{at: " + strconv.Itoa(minute) + "m, fail: node-1}]}\n"
	}
	w := worker{b, session.NewHub()}
	w.call(session.Request{Method: "attach", Name: "dump"}, []byte(fixture.Dump(200, 5000, false)))
	require.Contains(b, string(w.edit(failure(0))), "Next in 5m50s")
	for i := 0; b.Loop(); i++ {
		w.edit(failure(1 + i%2))
	}
}

func BenchmarkEditAnExample(b *testing.B) {
	for _, name := range static.Paths("examples") {
		b.Run(path.Base(name), func(b *testing.B) {
			w := worker{b, session.NewHub()}
			for i := 0; b.Loop(); i++ {
				w.edit(static.Text(name) + "#" + strconv.Itoa(i))
			}
		})
	}
}
