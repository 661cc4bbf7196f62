package view

import (
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// summary puts the three answers at a glance, and leads to their panels.
type summary struct{ *scene }

func (s *summary) draw() node {
	tile := func(panel, title, tone, figure, caption string) node {
		return button("tile."+tone, act("reveal", panel), el("span.title", title), el("strong", figure), el("span.caption", caption))
	}
	firing := tile("firings", "Next firing", "quiet", "None", "no schedule fires")
	if schedule, at := s.nextFiring(); schedule != nil {
		firing = tile("firings", "Next firing", "plain", "in "+roughly(at.Sub(s.Run.Clock(s.clock.Cursor))), schedule.Name)
	}
	placed := tile("placement", "Pods", choose(len(s.now.pods) == 0, "quiet", "plain"), words.Number(s.now.running)+" running", s.troubleCaption())
	if pending := len(s.services(s.now.pending)); pending > 0 {
		placed = tile("placement", "Pods", "warn", words.Number(pending)+" Pending", words.Number(s.now.running)+" running")
	} else if refused := s.Run.RefusalsAt(s.clock.Cursor); refused != nil {
		placed = tile("placement", "Pods", "warn", words.Number(len(refused))+" refused", s.Run.SayRefused(refused[0]))
	} else if disputed := len(s.now.disputed); disputed > 0 {
		placed = tile("placement", "Pods", "warn", words.Number(disputed)+" Pending in the dump", words.Pick(disputed, "but it fits here", "but they fit here"))
	}
	eviction := tile("evictions", "Next eviction", "quiet", "None", "nothing is evicted")
	if next := s.nextStory(); next != nil {
		eviction = tile("evictions", "Next eviction", choose(next.Begin <= s.clock.Cursor, "bad", "plain"),
			"in "+roughly(next.Due-s.clock.Cursor), next.Pod.ShortName())
	} else if len(s.Run.Evictions) > 0 {
		eviction = tile("evictions", "Evictions", "plain", words.Count(len(s.Run.Evictions), "pod"), "evicted so far")
	} else if o := s.typicalOutlook(); o != nil && o.Total != result.Never {
		eviction = tile("evictions", "If a node fails", "plain", inSeconds(o.Total), "until its pods are evicted")
	}
	return el("nav.tiles", attrs("aria-label", "Answers at a glance"), firing, placed, eviction)
}

func (s *summary) troubleCaption() string {
	if unready := len(s.now.pods) - s.now.running; unready > 0 {
		return words.Number(unready) + " not ready or stopping"
	}
	if len(s.Run.Nodes) == 0 {
		return "no workloads"
	}
	present := 0
	for _, n := range s.Run.Nodes {
		if state := n.At(s.clock.Cursor); state != nil && !state.Deleted {
			present++
		}
	}
	return "on " + words.Count(present, "node")
}

// roughly keeps the two largest units.
func roughly(d result.Time) string {
	switch {
	case d >= 24*time.Hour:
		d = d.Truncate(time.Hour)
	case d >= time.Hour:
		d = d.Truncate(time.Minute)
	default:
		d += time.Second - 1
	}
	return words.Duration(d)
}

func inSeconds(d result.Time) string {
	if d == result.Never {
		return "never"
	}
	return strconv.FormatInt(int64(d/time.Second), 10) + " s"
}
