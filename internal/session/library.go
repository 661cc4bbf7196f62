package session

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/lesson"
	"github.com/kubewhen/kubewhen/internal/view"
	"github.com/kubewhen/kubewhen/static"
)

func builtIn(folder, name string) string {
	content, _ := static.Files.ReadFile(path.Join(folder, name)) // a name that is not there gives ""
	return string(content)
}

func builtInNames(folder string) (names []string) {
	entries, _ := static.Files.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// examples takes each one's title from its first line, and puts the tour first.
var examples = sync.OnceValue(func() (list []view.Example) {
	for _, name := range builtInNames("examples") {
		title, _, _ := strings.Cut(builtIn("examples", name), "\n")
		example := view.Example{Name: strings.TrimSuffix(name, ".yaml"), Title: strings.TrimPrefix(title, "# ")}
		if example.Name == "tour" {
			list = slices.Insert(list, 0, example)
		} else {
			list = append(list, example)
		}
	}
	return list
})

var builtInLessons = sync.OnceValue(func() (all []*lesson.Lesson) {
	for _, name := range builtInNames("lessons") {
		lessons, _ := lesson.Parse(builtIn("lessons", name)) // make test checks them
		all = append(all, lessons...)
	}
	return all
})

// allLessons puts a teacher's own first. One with the id of a built-in lesson takes its place.
func (s *Session) allLessons() []*lesson.Lesson { return withLessons(s.lessons, builtInLessons()) }

func withLessons(first, rest []*lesson.Lesson) []*lesson.Lesson {
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(rest), func(l *lesson.Lesson) bool {
		return slices.ContainsFunc(first, func(other *lesson.Lesson) bool { return other.ID == l.ID })
	}))
}

func (s *Session) findLesson(id string) *lesson.Lesson {
	if id == "" {
		return nil // without parsing the built-in lessons
	}
	for _, l := range s.allLessons() {
		if l.ID == id {
			return l
		}
	}
	return nil
}

func (s *Session) addLessons(name, text string) (fault string) {
	lessons, err := lesson.Parse(text)
	if err != nil {
		return name + ", " + err.Error() + "."
	}
	s.lessons = withLessons(lessons, s.lessons)
	return ""
}
