package session

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kubewhen/kubewhen/internal/app/lesson"
	"github.com/kubewhen/kubewhen/internal/present/view"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"github.com/kubewhen/kubewhen/static"
)

// examples takes each one's title from its first line, and puts the tour first.
var examples = sync.OnceValue(func() (list []view.Example) {
	for _, path := range static.Paths("examples") {
		title, _, _ := strings.Cut(static.Text(path), "\n")
		example := view.Example{Name: strings.TrimSuffix(strings.TrimPrefix(path, "examples/"), ".yaml"), Title: strings.TrimPrefix(title, "# ")}
		if example.Name == "tour" {
			list = append([]view.Example{example}, list...)
		} else {
			list = append(list, example)
		}
	}
	return list
})

var builtInLessons = sync.OnceValue(func() (all []*lesson.Lesson) {
	for _, path := range static.Paths("lessons") {
		lessons, _ := lesson.Parse(static.Text(path)) // make test checks them
		all = append(all, lessons...)
	}
	return all
})

// library is the lessons that one element knows: the teachers' files, latest first, and then those that are built in.
type library struct{ files []view.LessonFile }

// all leaves out a lesson whose id an earlier one has taken.
func (l *library) all() (all []*lesson.Lesson) {
	add := func(lessons []*lesson.Lesson) {
		for _, next := range lessons {
			if !slices.ContainsFunc(all, func(other *lesson.Lesson) bool { return other.ID == next.ID }) {
				all = append(all, next)
			}
		}
	}
	for _, file := range l.files {
		add(file.Lessons)
	}
	add(builtInLessons())
	return all
}

func (l *library) find(id string) *lesson.Lesson {
	if id == "" {
		return nil // without parsing the built-in lessons
	}
	for _, candidate := range l.all() {
		if candidate.ID == id {
			return candidate
		}
	}
	return nil
}

func (l *library) describe(id string) Reply {
	found := l.find(id)
	if found == nil {
		return Reply{Error: "There is no lesson " + id + ". If it is a teacher's own, load its file first."}
	}
	described := &Lesson{Title: found.Title, Start: found.Start, Solution: found.Solution}
	for _, file := range l.files {
		if slices.Contains(file.Lessons, found) {
			described.File, described.Source = file.Name, found.Source
		}
	}
	return Reply{Lesson: described}
}

// add lists a file that cannot be read too, if it is new, so that it can be removed.
func (l *library) add(name, text string) (fault string) {
	lessons, err := lesson.Parse(text)
	file := view.LessonFile{Name: name, Lessons: lessons}
	if err != nil {
		file.Fault = name + ", " + err.Error() + "."
		if !slices.ContainsFunc(l.files, func(other view.LessonFile) bool { return other.Name == name }) {
			l.files = append(l.files, file)
		}
		return file.Fault
	}
	for _, bundled := range builtInLessons() {
		if slices.ContainsFunc(lessons, func(own *lesson.Lesson) bool { return own.ID == bundled.ID }) {
			file.Hides = append(file.Hides, "“"+bundled.Title+"”")
		}
	}
	l.forget(name)
	l.files = append([]view.LessonFile{file}, l.files...)
	return ""
}

func (l *library) forget(name string) {
	l.files = slices.DeleteFunc(l.files, func(file view.LessonFile) bool { return file.Name == name })
}

// verify gives the first few lines that kubewhen check would print for a file, misses first.
func (l *library) verify(name string, now time.Time) string {
	const few = 3
	var misses, warnings []string
	for _, file := range l.files {
		if file.Name != name {
			continue
		}
		for _, own := range file.Lessons {
			for _, finding := range own.Verify(now) {
				if line := strings.TrimSuffix(finding.In(name), ".") + "."; finding.Severity == lesson.Miss {
					misses = append(misses, line)
				} else {
					warnings = append(warnings, line)
				}
			}
		}
	}
	lines := slices.Concat(misses, warnings)
	if len(lines) > few {
		lines = append(lines[:few:few], "kubewhen check lists "+words.Number(len(lines)-few)+" more.")
	}
	return strings.Join(lines, "\n")
}

func example(name string) Reply {
	if text := static.Text("examples/" + name + ".yaml"); text != "" {
		return Reply{Text: text}
	}
	return Reply{Error: "There is no example named " + name + "."}
}
