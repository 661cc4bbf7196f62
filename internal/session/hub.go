package session

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Hub serves all the elements of a page.
type Hub struct{ sessions map[int]*Session }

// NewHub returns a hub with no sessions.
func NewHub() *Hub { return &Hub{map[int]*Session{}} }

// Call takes a Request as JSON and returns a Reply as JSON. Data is the content of a file, where the method takes one.
// Long work goes on for as long as more returns true.
func (h *Hub) Call(request, data []byte, more func() bool) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // most of a reply is HTML, and only JSON.parse reads it
	if err := encoder.Encode(h.call(request, data, more)); err != nil {
		return []byte(`{"error":"the reply could not be encoded","crashed":true}`)
	}
	return encoded.Bytes()
}

func (h *Hub) call(encoded, data []byte, more func() bool) (reply Reply) {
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
	case "evaluate":
		return evaluate(r)
	case "decode":
		return Reply{Text: manifest.DecodeText(string(data))}
	case "close":
		delete(h.sessions, r.Session)
		return Reply{}
	}
	if h.sessions[r.Session] == nil {
		h.sessions[r.Session] = newSession()
	}
	return h.sessions[r.Session].handle(r, data, more)
}

func evaluate(r Request) Reply {
	now, err := time.Parse(time.RFC3339, r.Now)
	if err != nil {
		return Reply{Error: "now must be a time such as 2027-03-13T00:00:00Z"}
	}
	input := manifest.NewLoader().Load(manifest.File{Name: "input", Text: manifest.DecodeText(r.Text)})
	encoded, err := json.Marshal(answer.Report(sim.New(input, sim.Options{Now: now}).Finish(), r.Firings, r.Explain))
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return Reply{Text: string(encoded)}
}
