package view

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/app/lesson"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Course is the lessons on offer, and how far the learner has got.
type Course struct {
	Open    *lesson.Lesson // may be nil
	Lessons []*lesson.Lesson
	Files   []LessonFile
	Solved  []string
}

// LessonFile is a teacher's own file.
type LessonFile struct {
	Name    string
	Lessons []*lesson.Lesson
	Hides   []string // the titles of bundled lessons whose ids it takes
	Fault   string   // why it cannot be read
}

func lessonFiles(files []LessonFile) node {
	var rows []node
	for _, file := range files {
		about := cmp.Or(file.Fault, words.Count(len(file.Lessons), "lesson"))
		if file.Hides != nil {
			about += ", in place of the bundled " + words.Some(file.Hides, 2)
		}
		rows = append(rows, el("li.file", el("span.grow", el("strong.name", file.Name), el("span.saw", about)),
			button("button.small", act("shell:lesson-remove", file.Name), attrs("aria-label", "Remove "+file.Name), "Remove")))
	}
	return when(rows != nil, el("ul.lesson-files", rows))
}

func (c Course) list() node {
	var tracks []string
	entries, done := map[string][]node{}, 0
	for _, l := range c.Lessons {
		if entries[l.Track] == nil {
			tracks = append(tracks, l.Track)
		}
		solved := slices.Contains(c.Solved, l.ID)
		if solved {
			done++
		}
		entries[l.Track] = append(entries[l.Track], el("li", button("entry", act("lesson", l.ID), tick(solved, "done", "not done"), l.Title)))
	}
	var columns []node
	for _, track := range tracks {
		columns = append(columns, el("div", el("h3", track), el("ul", entries[track])))
	}
	return group{
		el("p", words.Number(done)+" of "+words.Count(len(c.Lessons), "lesson")+" done. Progress is kept in this browser."),
		el("div.tracks-list", columns), el("h3", "Your own lessons"), lessonFiles(c.Files),
		el("div.controls", button("button", act("shell:lesson-file", ""), "Open a file"),
			el("input.search", attrs("type", "url", "name", "lesson-url", "placeholder", "or its URL", "aria-label", "URL of a lesson file")),
			button("button", act("shell:lesson-url", ""), "Load")),
	}
}
