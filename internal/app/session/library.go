package session

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kubewhen/kubewhen/internal/app/lesson"
	"github.com/kubewhen/kubewhen/internal/present/view/chrome"
	"github.com/kubewhen/kubewhen/internal/present/view/lessons"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"github.com/kubewhen/kubewhen/static"
)

// examples takes each one's title from its first line, and puts the tour first.
var examples = sync.OnceValue(func() (list []chrome.Example) {
	for _, path := range static.Paths("examples") {
		title, _, _ := strings.Cut(static.Text(path), "\n")
		example := chrome.Example{Name: strings.TrimSuffix(strings.TrimPrefix(path, "examples/"), ".yaml"), Title: strings.TrimPrefix(title, "# ")}
		if example.Name == "tour" {
			list = append([]chrome.Example{example}, list...)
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
type library struct{ files []lessonFile }

// lessonFile is a teacher's own file.
type lessonFile struct {
	Name    string
	Lessons []*lesson.Lesson
	Hides   []string // the titles of bundled lessons whose ids it takes
	Fault   string   // why it cannot be read
}

// course is what the view needs of the library, and of the open lesson. That may be nil.
func (l *library) course(open *lesson.Lesson) (course lessons.Course) {
	entry := func(of *lesson.Lesson) lessons.Entry {
		return lessons.Entry{ID: of.ID, Title: of.Title, Track: of.Track}
	}
	for _, each := range l.all() {
		course.Lessons = append(course.Lessons, entry(each))
	}
	for _, file := range l.files {
		course.Files = append(course.Files, lessons.File{Name: file.Name, Lessons: len(file.Lessons), Hides: file.Hides, Fault: file.Fault})
	}
	if open == nil {
		return course
	}
	course.Open = &lessons.Lesson{Entry: entry(open), Intro: open.Intro, Task: open.Task, Debrief: open.Debrief, Question: open.Question,
		Explanation: open.Explanation, Hints: open.Hints, HasLocks: open.HasLocks(), Forbids: open.Forbids}
	for _, choice := range open.Choices {
		course.Open.Choices = append(course.Open.Choices, lessons.Choice(choice))
	}
	return course
}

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
	file := lessonFile{Name: name, Lessons: lessons}
	if err != nil {
		file.Fault = name + ", " + err.Error() + "."
		if !slices.ContainsFunc(l.files, func(other lessonFile) bool { return other.Name == name }) {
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
	l.files = append([]lessonFile{file}, l.files...)
	return ""
}

func (l *library) forget(name string) {
	l.files = slices.DeleteFunc(l.files, func(file lessonFile) bool { return file.Name == name })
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
				if line := words.Sentence(finding.In(name)); finding.Severity == lesson.Miss {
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
