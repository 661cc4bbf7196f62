package lessons

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Course is the lessons on offer, and how far the learner has got.
type Course struct {
	Open    *Lesson // may be nil
	Lessons []Entry
	Files   []File
	Solved  []string
}

// Entry is a lesson in the list.
type Entry struct{ ID, Title, Track string }

// File is a teacher's own file.
type File struct {
	Name    string
	Lessons int
	Hides   []string // the titles of bundled lessons whose ids it takes
	Fault   string   // why it cannot be read
}

func lessonFiles(files []File) ui.Node {
	var rows []ui.Node
	for _, file := range files {
		about := cmp.Or(file.Fault, words.Count(file.Lessons, "lesson"))
		if file.Hides != nil {
			about += ", in place of the bundled " + words.Some(file.Hides, 2)
		}
		rows = append(rows, ui.El("li.file", ui.El("span.grow", ui.El("strong.name", file.Name), ui.El("span.saw", about)),
			ui.Button("button.small", ui.Act(action.LessonRemove, file.Name), ui.Attrs("aria-label", "Remove "+file.Name), "Remove")))
	}
	return ui.When(rows != nil, ui.El("ul.lesson-files", rows))
}

// List draws the lessons by track, and the teachers' files.
func (c Course) List() ui.Node {
	var tracks []string
	entries, done := map[string][]ui.Node{}, 0
	for _, l := range c.Lessons {
		if entries[l.Track] == nil {
			tracks = append(tracks, l.Track)
		}
		solved := slices.Contains(c.Solved, l.ID)
		if solved {
			done++
		}
		entries[l.Track] = append(entries[l.Track], ui.El("li", ui.Button("entry", ui.Act(action.Lesson, l.ID), tick(solved, "done", "not done"), l.Title)))
	}
	var columns []ui.Node
	for _, track := range tracks {
		columns = append(columns, ui.El("div", ui.El("h3", track), ui.El("ul", entries[track])))
	}
	return ui.Group{
		ui.El("p", words.Number(done)+" of "+words.Count(len(c.Lessons), "lesson")+" done. Progress is kept in this browser."),
		ui.El("div.tracks-list", columns), ui.El("h3", "Your own lessons"), lessonFiles(c.Files),
		ui.El("div.controls", ui.Button("button", ui.Act(action.LessonFile, ""), "Open a file"),
			ui.El("input.search", ui.Attrs("type", "url", "name", "lesson-url", "placeholder", "or its URL", "aria-label", "URL of a lesson file")),
			ui.Button("button", ui.Act(action.LessonURL, ""), "Load")),
	}
}
