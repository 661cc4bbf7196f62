// Package nav is what the reader is looking at: the cursor, the selection, the open tab and the folds.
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

// State is what the reader is looking at. The shell keeps it as strings, which links and controls can carry.
type State struct {
	// These belong to the element, and outlast a document.
	App, ReadOnly bool
	Panels        string // the attribute; empty for all
	Theme         string
	Offline       string // "ready" once the site is stored, "update" while a newer one waits

	Start                 string // "now" while the start follows the clock, "link" if a link has pinned it
	Dialog                string
	Link, Snippet, Iframe string // what the share and embed dialogs show
	Whole                 bool   // the reader has asked that those hold private input as it is

	Lesson, Guess     string
	Hints             int
	Solution, Present bool

	Cursor, From, Span result.Time
	Speed              int
	Playing            bool

	Selection
	Tab  string
	Tall string // "on" if the reader has folded the stage away, "off" if brought it back

	Resource    string // of the ranking under pressure
	Month, Runs string // where the calendar and the table of runs have been turned to
	Over, Order string // of the picture of all schedules
	Log         string // "all" to list the events after the cursor too
	Sweep       string // "fail" or "drain"
	Review      string // "on" or "off"; else it runs for a text with no events
	Fix         string // a whatif.Trouble
	Delay       int    // seconds, in the comparison of profiles

	Toggled string            // the folds that are not as they begin, with spaces between
	Pages   map[string]int    // where each list begins
	Finds   map[string]string // what it is searched for
}

// Key names a field of State in a control, and in the shell.
type Key string

// Those that controls set.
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
	KeyDelay    Key = "delay"
	KeyTall     Key = "tall"
	KeyResource Key = "resource"
	// A list's name follows these.
	KeyPage Key = "page."
	KeyFind Key = "find."
)

// Of gives the key for one list.
func (k Key) Of(list string) Key { return k + Key(list) }

type field struct {
	key   Key
	value any // points into a State
}

func (s *State) fields() []field {
	return []field{
		{"app", &s.App}, {"readonly", &s.ReadOnly}, {"panels", &s.Panels}, {"theme", &s.Theme}, {"offline", &s.Offline},
		{"start", &s.Start}, {KeyDialog, &s.Dialog}, {"link", &s.Link}, {"snippet", &s.Snippet}, {"iframe", &s.Iframe}, {"whole", &s.Whole},
		{"lesson", &s.Lesson}, {KeyGuess, &s.Guess}, {"hints", &s.Hints}, {"solution", &s.Solution}, {KeyPresent, &s.Present},
		{KeyCursor, &s.Cursor}, {"from", &s.From}, {KeySpan, &s.Span}, {KeySpeed, &s.Speed}, {"playing", &s.Playing},
		{"pod", &s.Pod}, {"schedule", &s.Schedule}, {KeyMonth, &s.Month}, {KeyRuns, &s.Runs}, {KeyOver, &s.Over}, {KeyOrder, &s.Order}, {KeyLog, &s.Log},
		{KeySweep, &s.Sweep}, {"fix", &s.Fix}, {"review", &s.Review}, {KeyDelay, &s.Delay}, {"toggled", &s.Toggled}, {KeyResource, &s.Resource},
		{"target", &s.Target}, {"eviction", &s.Eviction}, {"tab", &s.Tab}, {KeyTall, &s.Tall},
	}
}

// ParseState reads the shell's strings. A value that is nonsense counts as none, since links carry some of them.
func ParseState(values map[Key]string) *State {
	s := &State{Pages: map[string]int{}, Finds: map[string]string{}}
	fields := s.fields()
	for key, value := range values {
		s.set(fields, key, value)
	}
	return s
}

// Set gives a key a value. A new search begins at its first page.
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

// Seconds writes a moment as the shell keeps it.
func Seconds(t result.Time) string { return strconv.FormatFloat(t.Seconds(), 'f', -1, 64) }

// IsToggled reports whether the reader has opened a fold that starts closed, or the reverse.
func (s *State) IsToggled(fold string) bool { return slices.Contains(strings.Fields(s.Toggled), fold) }

// Toggle opens or closes a fold.
func (s *State) Toggle(fold string) {
	folds := slices.DeleteFunc(strings.Fields(s.Toggled), func(other string) bool { return other == fold })
	if !s.IsToggled(fold) {
		folds = append(folds, fold)
	}
	s.Toggled = strings.Join(folds, " ")
}

// Selection is what the Why tab is to explain. It has one of Pod, Schedule and Target.
type Selection struct {
	Pod, Schedule string
	Target        string // "node NAME", "zone NAME" or "pool NAME"
	Eviction      bool   // the question is when the pod goes, not where it lands
}

// Select has something explained, from the first page of each of its lists.
func (s *State) Select(selection Selection) {
	s.Selection, s.Month, s.Runs = selection, "", ""
	for _, list := range []string{"verdicts", "node-pods", "node-table", "ranking"} {
		delete(s.Pages, list)
		delete(s.Finds, list)
	}
	s.Open(TabWhy)
}

// Selects reports whether the reader has selected anything.
func (s *State) Selects() bool { return s.Pod+s.Schedule+s.Target != "" }

// Open changes to a tab. A search for fixes belongs to the one that it was begun in.
func (s *State) Open(tab string) { s.Tab, s.Fix = tab, "" }

// Show zooms the timeline to a stretch of the run.
func (s *State) Show(from, span result.Time) { s.From, s.Span = max(0, from), span }

// NetworkDelay is Delay, within bounds.
func (s *State) NetworkDelay() result.Time {
	return min(time.Duration(max(0, min(s.Delay, math.MaxInt32)))*time.Second, time.Hour)
}

// Panels are what the panels attribute can choose from.
var Panels = []string{"timeline", "firings", "placement", "evictions", "whatif", "review"}

// Shows reports whether the panels attribute allows a panel.
func (s *State) Shows(panel string) bool { return s.Panels == "" || strings.Contains(s.Panels, panel) }

// The tabs of the pane under the stage.
const (
	TabWhy        = "why"
	TabReview     = "review"
	TabUpgrade    = "upgrade"
	TabWhatIf     = "whatif"
	TabMessages   = "messages"
	TabSchedules  = "schedules"
	TabNodes      = "nodes"
	TabPods       = "pods"
	TabCountdowns = "countdowns"
	TabEvents     = "events"
)

// FoldProfiles is the fold that runs the text under each profile.
const FoldProfiles = "profiles"
