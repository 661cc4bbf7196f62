package session

import (
	"fmt"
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

// examples lists the bundled examples, with the tour first. Each title comes from the file's first line.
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
		lessons, _ := lesson.Parse(static.Text(path)) // The tests check that they parse.
		all = append(all, lessons...)
	}
	return all
})

// library holds the lessons that one element can open. Teachers' files come first, newest first, followed by the bundled lessons.
type library struct{ files []lessonFile }

// lessonFile is a teacher's own file.
type lessonFile struct {
	Name    string
	Lessons []*lesson.Lesson
	Hides   []string // These are the titles of the bundled lessons that the file overrides by using their ids.
	Fault   string   // This says why the file can't be read.
}

// course describes the library and the open lesson for the view. The open lesson may be nil.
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

// all lists the lessons. If two have the same id, only the first is listed.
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
		return nil // This avoids parsing the bundled lessons.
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
		return Reply{Message: prose(fmt.Sprintf("The lesson %s doesn't exist. If it's a custom lesson, load its file first.", words.Code(id)))}
	}
	described := &Lesson{Title: found.Title, Start: found.Start, Solution: found.Solution}
	for _, file := range l.files {
		if slices.Contains(file.Lessons, found) {
			described.File, described.Source = file.Name, found.Source
		}
	}
	return Reply{Lesson: described}
}

// add loads a lesson file. A new file is listed even if it can't be read, so that the user can remove it.
func (l *library) add(name, text string) (fault string) {
	lessons, err := lesson.Parse(text)
	file := lessonFile{Name: name, Lessons: lessons}
	if err != nil {
		file.Fault = words.Sentence(name + ", " + err.Error())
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

// verify returns the first few lines that kubewhen check would print for a file. Failures come before warnings.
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
		lines = append(lines[:few:few], fmt.Sprintf("Run `kubewhen check` to see %s more.", words.Number(len(lines)-few)))
	}
	return strings.Join(lines, "\n")
}

func example(name string) Reply {
	if text := static.Text("examples/" + name + ".yaml"); text != "" {
		return Reply{Text: text}
	}
	return Reply{Message: prose(fmt.Sprintf("The example %s doesn't exist.", words.Code(name)))}
}
