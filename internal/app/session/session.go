package session

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// editorName is the file name given to the editor's text. It is loaded last, so its objects override attached ones.
const editorName = "the editor"

// Session holds one element's YAML, attached files and results.
type Session struct {
	loader   *load.Loader
	text     string
	attached []manifest.File
	start    sim.Options
	reader   *time.Location
	library  library
	document string
	// replacements counts how often the whole text has been replaced. The results of the text before that say nothing about the new one.
	replacements int

	snapshot sim.Snapshot
	loading  *load.Loading
	running  *sim.Simulation
	latest   *scene.Model // This is the most recent simulation that finished.
	shown    *scene.Model // This is the same as latest, unless an error has made the page keep the last valid results.
	stream   *load.Stream // This reads the file that is being attached.
	notes    *annotations
	work     work
}

func newSession() *Session {
	s := &Session{loader: load.NewLoader(), start: sim.Options{Now: time.Unix(0, 0)}, reader: time.UTC}
	s.loader.Editor = editorName
	s.clear()
	return s
}

func (s *Session) clear() {
	s.text, s.shown = "", nil
	s.finish(result.Finish(sim.New(&manifest.Input{Files: []*manifest.File{new(s.editor())}}, s.start)))
}

func (s *Session) editor() manifest.File { return manifest.File{Name: editorName, Text: s.text} }

func (s *Session) handle(r Request, data []byte, more func() bool) Reply {
	state := nav.ParseState(r.View)
	switch r.Method {
	case "load":
		s.load(r)
		fallthrough
	case "step":
		answering := s.answering()
		if progress := s.step(more); progress != nil || !answering || r.View == nil {
			return Reply{Progress: progress}
		}
		// Rendering now saves a round trip through the main thread, which is busy painting the keystroke.
		return Reply{Page: s.render(state, r.Solved, more)}
	case "cancel":
		s.loading, s.running = nil, nil
		s.work.stop()
	case "render":
		return Reply{Page: s.render(state, r.Solved, more)}
	case "act":
		return Reply{Effect: s.act(r, state)}
	case "attach":
		// The bytes belong to this call alone, so it is safe to avoid a second copy of what may be a large dump.
		s.attach(r, unsafe.String(unsafe.SliceData(data), len(data)))
	case "lessons":
		return Reply{Message: prose(s.library.add(r.Name, r.Text))}
	case "verify":
		now, _ := time.Parse(time.RFC3339, r.Now) // The shell formats this time, so it is valid.
		return Reply{Message: prose(s.library.verify(r.Name, now))}
	case "forget":
		s.library.forget(r.Name)
	case "lesson":
		return s.library.describe(r.Name)
	case "example":
		return example(r.Name)
	case "complete":
		return Reply{Completion: s.complete(r.Text, r.At)}
	case "hover":
		return Reply{Hover: hover(r.Text, r.At)}
	case "share":
		return Reply{Share: s.share(r.Whole)}
	default:
		return Reply{Error: "unknown method " + r.Method}
	}
	return Reply{}
}

func (s *Session) load(r Request) {
	if r.Document != s.document {
		// The previous document's results must not be shown for this one.
		s.document, s.work = r.Document, work{}
		s.clear()
	}
	if r.Replacements != s.replacements {
		s.replacements = r.Replacements
		s.clear()
	}
	reader, _ := schedule.LoadZone(r.Zone)
	s.text, s.reader = r.Text, cmp.Or(reader, time.UTC)
	if now, err := time.Parse(time.RFC3339, r.Now); err == nil {
		s.start = sim.Options{Now: now, AtOldDump: r.AtOldDump}
	}
	s.loader.KeepsSamples = nav.ParseState(r.View).Lesson != ""
	s.loading, s.running = s.loader.Begin(append(slices.Clip(s.attached), s.editor())...), nil
}

func (s *Session) answering() bool { return s.loading != nil || s.running != nil }

// step returns nil once there is nothing left to do.
func (s *Session) step(more func() bool) *Progress {
	for s.loading != nil {
		if !s.loading.Step() {
			options := s.start
			options.Snapshot = &s.snapshot
			s.loading, s.running = nil, sim.New(s.loading.Input(), options)
		} else if !more() {
			return &Progress{Label: "Reading the input", Fraction: s.loading.Progress()}
		}
	}
	if run := s.running; run != nil {
		if !advance(run, more) {
			return &Progress{Label: "Simulating", Fraction: run.Progress()}
		}
		s.finish(result.Finish(run))
		return nil
	}
	return s.work.step(more)
}

// task is any work that runs in small steps.
type task interface {
	Step() bool
	Progress() float64
}

// advance runs a task until time is up, and reports whether it is done. Steps are tiny and the clock is slow to read, so it checks the clock only
// every few steps.
func advance(t task, more func() bool) bool {
	stepsPerLook := 32
	if _, coarse := t.(*fleet.Picture); coarse {
		stepsPerLook = 1
	}
	for steps := 1; t.Step(); steps++ {
		if steps%stepsPerLook == 0 && !more() {
			return false
		}
	}
	return true
}

func (s *Session) finish(run *result.Run) {
	s.running, s.latest, s.notes = nil, scene.NewModel(run), nil
	if s.shown == nil || !s.losesAnswers() {
		s.show()
	}
}

func (s *Session) show() {
	s.shown = s.latest
	input, basis := s.shown.Run.Input(), reviewed{now: s.shown.Run.Start()}
	for _, file := range input.Files {
		basis.files = append(basis.files, *file)
	}
	if input.Scenario.IsWhatIf() && input.Scenario.Source.File.Name == editorName {
		basis.files[len(basis.files)-1].Text = edit.Cut(input.Scenario)
	}
	s.work.forget(basis)
}

// losesAnswers reports whether a new error has removed an object that the displayed results depend on, which is common while typing. If the input is
// entirely different, its results are shown despite its errors.
func (s *Session) losesAnswers() bool {
	before, now := s.shown.Run.Input(), s.latest.Run.Input()
	if now.NewError(before) == nil {
		return false
	}
	kept, lost := 0, 0
	for _, item := range before.Items {
		// An attached object that was copied into the editor also counts as lost, even though the original takes its place.
		if found := now.Find(item.ID); found != nil && found.Source.File.Name == item.Source.File.Name || item.ID == "" ||
			item == before.Find(manifest.NodeConfigKey) && now.Find(manifest.NodeConfigKey) != nil {
			kept++
		} else {
			lost++
		}
	}
	return len(before.Items) > 0 && (len(now.Items) == 0 || kept > 0 && (lost > 0 || now.Broken))
}

// current reports whether the latest simulation used the editor's current text, so that its offsets are valid.
func (s *Session) current() bool {
	files := s.latest.Run.Input().Files
	return len(files) > 0 && files[len(files)-1].Text == s.text
}

// attach receives a file, or a part of one. A file that arrives in parts is too large to keep whole, so only the fields that the engine reads are
// kept.
func (s *Session) attach(r Request, part string) {
	if s.stream == nil && r.More {
		s.stream = load.NewStream(r.Name, 0)
	} else if s.stream == nil {
		s.stream = load.NewStream(r.Name, manifest.MaxBytes)
	}
	s.stream.Write(part)
	if r.More {
		return
	}
	if at := slices.IndexFunc(s.attached, func(file manifest.File) bool { return file.Name == r.Name }); at >= 0 {
		s.attached[at] = s.stream.File()
	} else {
		s.attached = append(s.attached, s.stream.File())
	}
	s.stream = nil
}
