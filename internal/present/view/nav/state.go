// Package nav has the view state, which includes the playhead, the selection, the open tab and the expanded sections.
package nav

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// State is what the user is looking at. The shell stores it as strings, so that links and controls can carry it.
type State struct {
	// These belong to the element, so they stay the same when another document is opened.
	App, ReadOnly bool
	Panels        string // This is the panels attribute. An empty value shows all panels.
	Theme         string
	Offline       string // This is "ready" once the site is cached, and "update" when a newer version is available.

	Start                 string // This is "now" if the start time follows the clock, and "link" if a link has fixed it.
	HasFiles              bool   // The document was opened from files, so it can be compared with them.
	Dialog                string
	Link, Snippet, Iframe string // The share and embed dialogs show these.
	// These describe the widget that the embed dialog previews.
	Preview, PreviewStart, PreviewPanels string
	Whole                                bool // The user has chosen to share private input without redacting it.

	Lesson, Guess     string
	Hints             int
	Solution, Present bool

	Cursor, From, Span result.Time
	Speed              int
	Playing            bool

	Selection
	Tab  string
	Tall string // This is "on" if the user has collapsed the overview, and "off" if they have expanded it.

	Resource    string // The eviction order is shown for pressure on this resource.
	Month, Runs string // These are the current pages of the calendar and the table of runs.
	Over, Order string // These are the period and the sort order of the chart of all schedules.
	Log         string // This is "all" to include the events after the playhead.
	Sweep       string // This is the kind of failure test, "fail" or "drain".
	Review      string // This is "on" or "off". By default, the review runs if the input has no events.
	Fix         string // This is the fix.Trouble to find fixes for.
	Adjusting   string // This is the ID of the object whose sliders are shown first.
	Held        Held

	Toggled string            // This lists the sections that the user has expanded or collapsed, separated by spaces.
	Pages   map[string]int    // This has the first visible item of each list.
	Finds   map[string]string // This has the search text of each list.
}

// Held is the slider that was used last, with the range that it had then. The slider keeps that range, so that its scale doesn't shift during a drag.
type Held struct {
	ID       string
	Min, Max int
}

// Key names a field of State in a control, and in the shell.
type Key string

// Controls set these keys.
const (
	KeyDialog   Key = "dialog"
	KeyGuess    Key = "guess"
	KeyPresent  Key = "present"
	KeyCursor   Key = "cursor"
	KeySpan     Key = "span"
	KeySpeed    Key = "speed"
	KeyMonth    Key = "month"
	KeyRuns     Key = "runs"
	KeyOver     Key = "over"
	KeyOrder    Key = "order"
	KeyLog      Key = "log"
	KeySweep    Key = "sweep"
	KeyTall     Key = "tall"
	KeyResource Key = "resource"
	// These are prefixes for a list's name.
	KeyPage Key = "page."
	KeyFind Key = "find."
)

// Of gives the key for one list.
func (k Key) Of(list string) Key { return k + Key(list) }

type field struct {
	key   Key
	value any // This is a pointer to a field of a State.
}

func (s *State) fields() []field {
	return []field{
		{"app", &s.App}, {"readonly", &s.ReadOnly}, {"panels", &s.Panels}, {"theme", &s.Theme}, {"offline", &s.Offline},
		{"start", &s.Start}, {"files", &s.HasFiles}, {KeyDialog, &s.Dialog}, {"link", &s.Link}, {"snippet", &s.Snippet}, {"iframe", &s.Iframe}, {"whole", &s.Whole},
		{"lesson", &s.Lesson}, {KeyGuess, &s.Guess}, {"hints", &s.Hints}, {"solution", &s.Solution}, {KeyPresent, &s.Present},
		{KeyCursor, &s.Cursor}, {"from", &s.From}, {KeySpan, &s.Span}, {KeySpeed, &s.Speed}, {"playing", &s.Playing},
		{"pod", &s.Pod}, {"schedule", &s.Schedule}, {KeyMonth, &s.Month}, {KeyRuns, &s.Runs}, {KeyOver, &s.Over}, {KeyOrder, &s.Order}, {KeyLog, &s.Log},
		{KeySweep, &s.Sweep}, {"fix", &s.Fix}, {"review", &s.Review}, {"toggled", &s.Toggled}, {KeyResource, &s.Resource},
		{"target", &s.Target}, {"eviction", &s.Eviction}, {"tab", &s.Tab}, {KeyTall, &s.Tall},
		{"adjusting", &s.Adjusting}, {"held", &s.Held.ID}, {"held-min", &s.Held.Min}, {"held-max", &s.Held.Max},
		{"preview", &s.Preview}, {"preview-start", &s.PreviewStart}, {"preview-panels", &s.PreviewPanels},
	}
}

// ParseState reads the shell's strings. It ignores invalid values, because some come from links.
func ParseState(values map[Key]string) *State {
	s := &State{Pages: map[string]int{}, Finds: map[string]string{}}
	fields := s.fields()
	for key, value := range values {
		s.set(fields, key, value)
	}
	return s
}

// Set sets the value of a key. A new search returns the list to its first page.
func (s *State) Set(key Key, value string) {
	s.set(s.fields(), key, value)
	if list, searching := strings.CutPrefix(string(key), string(KeyFind)); searching {
		delete(s.Pages, ui.Choose(list == "kinds", "objects", list))
	}
}

func (s *State) set(fields []field, key Key, value string) {
	if list, ok := strings.CutPrefix(string(key), string(KeyFind)); ok {
		s.Finds[list] = value
	} else if list, ok := strings.CutPrefix(string(key), string(KeyPage)); ok {
		s.Pages[list], _ = strconv.Atoi(value)
	} else if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		fields[i].parse(value)
	}
}

func (f field) parse(text string) {
	switch value := f.value.(type) {
	case *string:
		*value = text
	case *bool:
		*value = text != ""
	case *int:
		*value, _ = strconv.Atoi(text)
	case *result.Time:
		*value = 0
		if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
			*value = result.Time(math.Round(min(seconds, kube.Longest.Seconds())*1000)) * time.Millisecond
		}
	}
}

func (f field) String() string {
	switch value := f.value.(type) {
	case *string:
		return *value
	case *bool:
		return ui.Choose(*value, "1", "")
	case *int:
		return ui.Choose(*value == 0, "", strconv.Itoa(*value))
	}
	return Seconds(*f.value.(*result.Time))
}

// Values is the reverse of ParseState.
func (s *State) Values() map[Key]string {
	values := map[Key]string{}
	for _, f := range s.fields() {
		values[f.key] = f.String()
	}
	for list, from := range s.Pages {
		values[KeyPage.Of(list)] = strconv.Itoa(from)
	}
	for list, words := range s.Finds {
		values[KeyFind.Of(list)] = words
	}
	return values
}

// Seconds writes a time in the format that the shell stores.
func Seconds(t result.Time) string { return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) }

// IsToggled reports whether the user has expanded a section that starts collapsed, or the reverse.
func (s *State) IsToggled(fold string) bool { return slices.Contains(strings.Fields(s.Toggled), fold) }

// Toggle expands or collapses a section.
func (s *State) Toggle(fold string) {
	folds := slices.DeleteFunc(strings.Fields(s.Toggled), func(other string) bool { return other == fold })
	if !s.IsToggled(fold) {
		folds = append(folds, fold)
	}
	s.Toggled = strings.Join(folds, " ")
}

// Selection is what the Why tab explains. Only one of Pod, Schedule and Target is set.
type Selection struct {
	Pod, Schedule string
	Target        string // This is "node NAME", "zone NAME" or "pool NAME"
	Eviction      bool   // The tab explains the pod's eviction instead of its placement.
}

// Select opens the Why tab for a selection, and resets the tab's lists to their first page.
func (s *State) Select(selection Selection) {
	s.Selection, s.Month, s.Runs = selection, "", ""
	for _, list := range []string{"verdicts", "node-pods", "node-table", "ranking"} {
		delete(s.Pages, list)
		delete(s.Finds, list)
	}
	s.Open(TabWhy)
}

// Selects reports whether the user has selected anything.
func (s *State) Selects() bool { return s.Pod+s.Schedule+s.Target != "" }

// Open switches to a tab. It ends any search for fixes, which belongs to the tab where it started.
func (s *State) Open(tab string) { s.Tab, s.Fix = tab, "" }

// Show zooms the timeline to a part of the simulation.
func (s *State) Show(from, span result.Time) { s.From, s.Span = max(0, from), span }

// Panels are the values that the panels attribute accepts.
var Panels = []string{"timeline", "firings", "placement", "evictions", "whatif", "review"}

// Shows reports whether the panels attribute allows a panel.
func (s *State) Shows(panel string) bool { return s.Panels == "" || strings.Contains(s.Panels, panel) }

// Knobs is the name of the list of sliders.
const Knobs = "knobs"

// These are the tabs of the details pane.
const (
	TabWhy        = "why"
	TabReview     = "review"
	TabUpgrade    = "upgrade"
	TabLatency    = "latency"
	TabTaints     = "taints"
	TabWhatIf     = "whatif"
	TabMessages   = "messages"
	TabSchedules  = "schedules"
	TabNodes      = "nodes"
	TabPods       = "pods"
	TabCountdowns = "countdowns"
	TabEvents     = "events"
)
