package view

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/goal"
	"github.com/kubewhen/kubewhen/internal/lesson"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Screen is everything that one drawing of the element depends on.
type Screen struct {
	*Model        // the answers: those of the last good text, if Stale
	Latest *Model // the text as it is now
	Stale  bool
	State  State
	Reader *time.Location

	Attached    []manifest.File
	Examples    []Example
	Lessons     []*lesson.Lesson
	LessonFiles []LessonFile
	Lesson      *lesson.Lesson
	Goals       []goal.Result // the lesson's, or else the Scenario's expectations
	Solved      []string
	Work        Work

	// Ahead is set for a page that is drawn ahead of time, where folds must open without the engine.
	Ahead bool

	clock Clock
	now   moment
	pod   *sim.Pod // the selection; may be nil
}

// Example is an entry of the menu.
type Example struct{ Name, Title string }

// Work is the what-ifs that the reader has asked for. Each is nil until then.
type Work struct {
	Comparison *whatif.Comparison
	Sweep      *whatif.Sweep
	Search     *whatif.Search
	Pinned     bool
	Changes    []whatif.Difference
	Unfinished []any // those of the above that have steps left
}

func (w Work) busy(task any) bool {
	for _, unfinished := range w.Unfinished {
		if unfinished == task {
			return true
		}
	}
	return false
}

// Regions draws each part of the element that the shell patches.
func (s *Screen) Regions() map[string]g.Node {
	s.clock = s.State.Clock(s.Run)
	s.now = s.momentAt(s.clock.Cursor)
	s.pod = s.selectedPod()
	return map[string]g.Node{
		"bar": s.toolbar(), "lesson": s.lessonPane(), "files": s.files(), "problems": s.problems(), "answers": s.answers(), "dialog": s.dialog(),
	}
}

// Predicting reports whether a lesson is waiting for the learner's prediction, so that nothing may give the answer away.
func (s *Screen) Predicting() bool {
	return s.Lesson != nil && s.Lesson.Choices != nil && s.State["guess"] == ""
}

func (s *Screen) answers() g.Node {
	if s.Predicting() {
		return el("div.empty", el("h2", "Predict first"), el("p", "The answers appear once you have made your prediction."),
			button("button", set("guess", "skip"), "Skip and show them"))
	}
	if len(s.Run.Input.Items) == 0 && !s.Stale {
		return s.welcome()
	}
	parts := []g.Node{s.summary()}
	if s.State.shows("timeline") {
		parts = append(parts, s.transport(), s.timeline())
	}
	if s.Work.Pinned {
		parts = append(parts, s.changes())
	}
	first := len(parts)
	var vacant []g.Node // the full page says what would fill them, after the panels that have answers
	for _, p := range []struct {
		name   string
		filled bool
		draw   func() g.Node
	}{
		{"firing", len(s.Run.Schedules) > 0, s.firingPanel},
		{"placement", len(s.Run.Nodes) > 0, s.placementPanel},
		{"eviction", len(s.Run.Nodes) > 0, s.evictionPanel},
		{"whatif", len(s.Run.Nodes) > 0 && (s.State.isApp() || s.State["panels"] != ""), s.whatIfPanel},
	} {
		switch {
		case p.filled && strings.HasPrefix(s.leadingTopic(), p.name):
			parts = slices.Insert(parts, first, p.draw())
		case s.State.shows(p.name) && p.filled:
			parts = append(parts, p.draw())
		case s.State.isApp() && s.Lesson == nil:
			vacant = append(vacant, p.draw())
		}
	}
	parts = append(parts, vacant...)
	if !s.Stale {
		return el("div.sheet", attrs("id", "top"), parts)
	}
	return g.Group{
		el("div.sheet.stale", attrs("id", "top"), flag("inert", true), parts),
		el("p.banner", "The text has an error, so these are the last good answers. ", button("link", act("accept", ""), "Show what the rest gives")),
	}
}

// leadingTopic picks the panel that comes first: a lesson's own, and for a dump the one that says why a pod is Pending.
func (s *Screen) leadingTopic() string {
	switch {
	case s.Lesson != nil:
		return strings.ToLower(s.Lesson.Track)
	case s.Run.Input.Private && s.State.shows("placement"):
		return "placement"
	}
	return ""
}

func (s *Screen) welcome() g.Node {
	return el("div.empty", el("h2", choose(len(s.Diagnostics) > 0, "Nothing to simulate yet", "Paste something")),
		el("p", "Kubernetes manifests or a whole cluster dump, an aws ssm create-maintenance-window command, kubectl lines, or just a schedule such as ", el("code", "*/5 * * * *"), "."),
		el("p", "It all stays in this tab."),
		g.If(s.State.isApp(), el("p.actions", button("button", act("example", "tour"), "Open an example"), button("button", set("dialog", "dump"), "Get a cluster dump"))))
}

func panel(id, title string, parts ...any) g.Node {
	return el("section.panel", append([]any{attrs("id", id, "aria-label", title), el("h2", title)}, parts...)...)
}

func sentence(parts ...any) g.Node { return el("p.answer", parts...) }

func aside(parts ...any) g.Node { return el("p.aside", parts...) }

// fold draws its content only while it is open, so that depth costs nothing until it is wanted.
func (s *Screen) fold(id, title string, open bool, content func() g.Node) g.Node {
	var body g.Node
	if open = open != s.State.Toggled(id); open || s.Ahead {
		body = el("div.folded", content())
	}
	return el("details.fold", attrs("id", "fold-"+id), act("toggle", id), flag("open", open), el("summary", title), body)
}

// page windows a list: it returns the range to draw, and the control that moves it.
func (s *Screen) page(list string, total, size int) (from, to int, pager g.Node) {
	from = max(0, min(s.State.Number("page."+list), total-1)) / size * size
	to = min(total, from+size)
	if total <= size {
		return from, to, nil
	}
	return from, to, el("div.pager",
		el("span", words.Number(from+1)+"–"+words.Number(to)+" of "+words.Number(total)),
		button("tool", set("page."+list, strconv.Itoa(from-size)), named("Previous "+list), flag("disabled", from == 0), icon(iconLeft)),
		button("tool", set("page."+list, strconv.Itoa(to)), named("More "+list), flag("disabled", to == total), icon(iconRight)))
}

func (s *Screen) search(list, label string) g.Node {
	return el("input.search", bind("find."+list), attrs("type", "search", "id", "find-"+list, "value", s.State["find."+list], "placeholder", label, "aria-label", label))
}

// filter returns a test of whether the texts together hold every word that the reader searched for.
func (s *Screen) filter(list string) func(texts ...string) bool {
	wanted := strings.Fields(strings.ToLower(s.State["find."+list]))
	return func(texts ...string) bool {
		for _, word := range wanted {
			if !slices.ContainsFunc(texts, func(text string) bool { return containsFold(text, word) }) {
				return false
			}
		}
		return true
	}
}

// containsFold looks for a lower-case word. It makes no copy of the text, since a dump has thousands to search.
func containsFold(text, word string) bool {
	const caseBit = 'a' - 'A'
	for at := 0; at+len(word) <= len(text); at++ {
		if (text[at]|caseBit == word[0]|caseBit || word[0] >= utf8.RuneSelf) && strings.EqualFold(text[at:at+len(word)], word) {
			return true
		}
	}
	return false
}

// source links to the lines behind an answer. See Model.Resolve for the kinds.
func source(kind string, index int, path string) g.Node {
	return button("source", act("goto", kind+" "+strconv.Itoa(index)+" "+path), named("Show in the text"), icon(iconSource))
}

func offset(t sim.Time) string { return "+" + words.Offset(t) }

// jump moves the cursor.
func jump(t sim.Time) g.Node { return button("link.time", set("cursor", seconds(t)), offset(t)) }

func progress(label string, fraction float64) g.Node {
	return el("p.working", el("progress", attrs("value", strconv.FormatFloat(fraction, 'f', 2, 64), "aria-label", label)), label)
}
