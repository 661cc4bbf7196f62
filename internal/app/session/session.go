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
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// editorName is the editor's text among the files. It is loaded last, so its objects override attached ones.
const editorName = "the editor"

// Session is one element's text, files and answers.
type Session struct {
	loader   *load.Loader
	text     string
	attached []manifest.File
	now      time.Time
	reader   *time.Location
	library  library
	document string

	snapshot sim.Snapshot
	loading  *load.Loading
	running  *sim.Simulation
	latest   *scene.Model // of the last text that ran to its end
	shown    *scene.Model // the same, unless that text has errors
	stream   *load.Stream // of the file that is being attached
	notes    *annotations
	work     work
}

func newSession() *Session {
	s := &Session{loader: load.NewLoader(), now: time.Unix(0, 0), reader: time.UTC}
	s.loader.Editor = editorName
	s.clear()
	return s
}

func (s *Session) clear() {
	s.text, s.shown = "", nil
	s.finish(result.Finish(sim.New(&manifest.Input{Files: []*manifest.File{new(s.editor())}}, sim.Options{Now: s.now})))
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
		// Drawing at once spares a trip through a main thread that is busy painting the key.
		return Reply{Page: s.render(state, r.Solved, more)}
	case "cancel":
		s.loading, s.running = nil, nil
		s.work.stop()
	case "render":
		return Reply{Page: s.render(state, r.Solved, more)}
	case "act":
		return Reply{Effect: s.act(r, state)}
	case "attach":
		// The bytes were copied in for this call alone, and a second copy of a dump is worth sparing.
		s.attach(r, unsafe.String(unsafe.SliceData(data), len(data)))
	case "lessons":
		return Reply{Error: s.library.add(r.Name, r.Text)}
	case "verify":
		now, _ := time.Parse(time.RFC3339, r.Now) // the shell wrote it
		return Reply{Text: s.library.verify(r.Name, now)}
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

func (s *Session) detach(name string) {
	s.attached = slices.DeleteFunc(s.attached, func(file manifest.File) bool { return file.Name == name })
}

func (s *Session) load(r Request) {
	if r.Document != s.document {
		// Another document's answers must not stand in for this one's.
		s.document, s.work = r.Document, work{}
		s.clear()
	}
	reader, _ := schedule.LoadZone(r.Zone)
	s.text, s.reader = r.Text, cmp.Or(reader, time.UTC)
	if now, err := time.Parse(time.RFC3339, r.Now); err == nil {
		s.now = now
	}
	s.loading, s.running = s.loader.Begin(append(slices.Clip(s.attached), s.editor())...), nil
}

func (s *Session) answering() bool { return s.loading != nil || s.running != nil }

// step returns nil once there is nothing left to do.
func (s *Session) step(more func() bool) *Progress {
	for s.loading != nil {
		if !s.loading.Step() {
			s.loading, s.running = nil, sim.New(s.loading.Input(), sim.Options{Now: s.now, Snapshot: &s.snapshot})
		} else if !more() {
			return &Progress{Label: "Reading", Fraction: s.loading.Progress()}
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

// task is any work that goes in steps.
type task interface {
	Step() bool
	Progress() float64
}

// advance reports whether the task is done. Steps are tiny and the clock is slow to read, so it looks only now and then.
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
	input, basis := s.shown.Run.Input(), reviewed{now: s.now}
	for _, file := range input.Files {
		basis.files = append(basis.files, *file)
	}
	if input.Scenario.IsWhatIf() && input.Scenario.Source.File.Name == editorName {
		basis.files[len(basis.files)-1].Text = edit.Cut(input.Scenario)
	}
	s.work.forget(basis)
}

// losesAnswers reports whether an error has just taken away something that the answers shown are about,
// as it does in the middle of typing. A different text that happens to have an error is shown for what it gives.
func (s *Session) losesAnswers() bool {
	before, now := s.shown.Run.Input(), s.latest.Run.Input()
	if len(now.Diagnostics) == 0 || !slices.ContainsFunc(now.Diagnostics, func(d manifest.Diagnostic) bool {
		return d.Severity == problem.Error && !slices.ContainsFunc(before.Diagnostics, func(old manifest.Diagnostic) bool { return old.Message == d.Message })
	}) {
		return false
	}
	kept, lost := 0, 0
	for _, item := range before.Items {
		// An object that was opened for editing is lost too, though the attached original takes its place.
		if found := now.Find(item.ID); found != nil && found.Source.File.Name == item.Source.File.Name || item.ID == "" ||
			item == before.Find(manifest.NodeConfigKey) && now.Find(manifest.NodeConfigKey) != nil {
			kept++
		} else {
			lost++
		}
	}
	return len(before.Items) > 0 && (len(now.Items) == 0 || kept > 0 && (lost > 0 || now.Broken))
}

// current reports whether the latest run is of the text as it is now, so that offsets into it hold.
func (s *Session) current() bool {
	files := s.latest.Run.Input().Files
	return len(files) > 0 && files[len(files)-1].Text == s.text
}

// attach takes a file, or a part of one. A file that comes in parts is too large to keep as it is.
func (s *Session) attach(r Request, part string) {
	if s.stream == nil && r.More {
		s.stream = load.NewStream(r.Name, 0)
	} else if s.stream == nil {
		s.stream = load.NewStream(r.Name, manifest.MaxBytes)
	}
	s.stream.Write(part)
	if !r.More {
		s.detach(r.Name)
		s.attached, s.stream = append(s.attached, s.stream.File()), nil
	}
}
