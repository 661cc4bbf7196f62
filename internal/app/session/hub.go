package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/lines"
)

// Hub serves all the elements of a page.
type Hub struct {
	sessions map[int]*Session
	reply    bytes.Buffer
}

// NewHub returns a hub with no sessions.
func NewHub() *Hub { return &Hub{sessions: map[int]*Session{}} }

// Call takes a Request as JSON and returns a Reply as JSON, which is valid until the next call. Data is the content of a file, if the method takes
// one. Elapsed reports how long the call has taken so far.
func (h *Hub) Call(request, data []byte, elapsed func() time.Duration) []byte {
	const mostKept = 1 << 20
	h.reply.Reset()
	if h.reply.Cap() > mostKept {
		h.reply = bytes.Buffer{}
	}
	encoder := json.NewEncoder(&h.reply)
	encoder.SetEscapeHTML(false) // Most of a reply is HTML, and only JSON.parse reads it.
	if err := encoder.Encode(h.call(request, data, elapsed)); err != nil {
		return []byte(`{"error":"the reply could not be encoded","crashed":true}`)
	}
	return h.reply.Bytes()
}

func (h *Hub) call(encoded, data []byte, elapsed func() time.Duration) (reply Reply) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = Reply{Error: fmt.Sprint("the engine failed: ", cause), Crashed: true}
		}
	}()
	var r Request
	if err := json.Unmarshal(encoded, &r); err != nil {
		return Reply{Error: err.Error()}
	}
	switch r.Method {
	case "evaluate", "review":
		return evaluate(r)
	case "decode":
		return Reply{Text: lines.Decode(string(data))}
	case "folder":
		return Reply{Folder: listFolder(r)}
	case "recognize":
		return Reply{Foreign: isForeign(r.Name, string(data))}
	case "takeaway":
		return Reply{Takeaway: takeaway(r)}
	case "close":
		delete(h.sessions, r.Session)
		return Reply{}
	}
	if h.sessions[r.Session] == nil {
		h.sessions[r.Session] = newSession()
	}
	return h.sessions[r.Session].handle(r, data, func() bool { return elapsed() < timeFor(r.Method) })
}

// timeFor is how long a call may work before it reports progress. A step is shorter than a frame, so that it doesn't delay playback or typing. A load
// gets more time, so that most edits need only one call.
func timeFor(method string) time.Duration {
	if method == "load" {
		return 40 * time.Millisecond
	}
	return 12 * time.Millisecond
}

func evaluate(r Request) Reply {
	now, err := time.Parse(time.RFC3339, r.Now)
	if err != nil {
		return Reply{Error: "now must be a time in RFC 3339 format, such as 2027-03-13T00:00:00Z"}
	}
	loader := load.NewLoader()
	simulation := sim.New(loader.Load(load.Read("input", r.Text)), sim.Options{Now: now, AtOldDump: r.AtOldDump})
	var outcome any
	if r.Method == "review" {
		outcome = fix.Report(review.New(result.Settle(simulation), assess.Scope{}, nil), loader, r.Fixes)
	} else {
		outcome = answer.Report(result.Finish(simulation), r.Firings, r.Explain)
	}
	encoded, err := json.Marshal(outcome)
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return Reply{Text: string(encoded)}
}
