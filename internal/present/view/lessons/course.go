package lessons

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Course holds the available lessons and the student's progress.
type Course struct {
	Open    *Lesson // This is nil if no lesson is open.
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
	Hides   []string // These are the titles of the bundled lessons that the file overrides by using their ids.
	Fault   string   // This says why the file can't be read.
}

func lessonFiles(files []File) ui.Node {
	var rows []ui.Node
	for _, file := range files {
		about := cmp.Or(file.Fault, words.Count(file.Lessons, "lesson"))
		if file.Hides != nil {
			about += ", replacing the built-in " + words.Pick(len(file.Hides), "lesson ", "lessons ") + words.Some(file.Hides, 2)
		}
		rows = append(rows, ui.El("li.file", ui.El("span.grow", ui.El("strong.name", file.Name), ui.El("span.saw", ui.Prose(about))),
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
		entries[l.Track] = append(entries[l.Track], ui.El("li", ui.Button("entry", ui.Act(action.Lesson, l.ID), tick(solved, "completed", "not completed"), l.Title)))
	}
	var columns []ui.Node
	for _, track := range tracks {
		columns = append(columns, ui.El("div", ui.El("h3", track), ui.El("ul", entries[track])))
	}
	return ui.Group{
		ui.El("p", fmt.Sprintf("You have completed %s of %s. Your progress is saved in this browser.", words.Number(done), words.Count(len(c.Lessons), "lesson"))),
		ui.El("div.tracks-list", columns), ui.El("h3", "Your own lessons"), lessonFiles(c.Files),
		ui.El("div.controls", ui.Button("button", ui.Act(action.LessonFile, ""), "Open a file"),
			ui.El("input.search", ui.Attrs("type", "url", "name", "lesson-url", "placeholder", "Or enter a URL", "aria-label", "URL of a lesson file")),
			ui.Button("button", ui.Act(action.LessonURL, ""), "Load")),
	}
}
