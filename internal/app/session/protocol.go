// Package session is the engine's side of the page: one Session for each <kube-when> element.
// The shell in web/ mirrors the types in this file. They aren't a public API, because the engine and the shell ship together.
package session

import (
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Request is one call from the shell. Offsets into text count UTF-16 units, as JavaScript does.
type Request struct {
	// Method is one of the following. Each is listed with the fields that it reads.
	//
	//	load      Document, Replacements, Text, Now, AtOldDump, Zone, View: Drops unfinished work, starts on this YAML and takes the first step.
	//	step      Works for a moment. The reply has Progress until the work is done.
	//	          Given View and Solved, the step that finishes the simulation returns Page.
	//	cancel    Drops unfinished work, but keeps what has been parsed.
	//	render    View, Solved: Returns Page.
	//	act       View, Action, Argument, Value, Repeat: Handles a use of a control, and returns Effect.
	//	attach    Name, More and the call's bytes: Attaches a file, or a part of one, for the next load. It replaces a file of that name.
	//	decode    The call's bytes: Detects their encoding, and returns them as Text.
	//	folder    Name, Paths: Returns what to do with a dropped Folder that has those files. It needs no session.
	//	recognize Name and the call's bytes: Returns Foreign if that file from a folder is not meant for kubewhen. It needs no session.
	//	takeaway  Text, Opened: Returns the Takeaway. It needs no session.
	//	example   Name: Returns that example as Text, or else a Message.
	//	lesson    Name: Returns the Lesson with that id, or else a Message.
	//	lessons   Name, Text: Adds a teacher's lesson file. Returns a Message if the file can't be read.
	//	verify    Name, Now: Returns a Message if kubewhen check finds problems in that lesson file.
	//	forget    Name: Removes that lesson file.
	//	complete  Text, At: Returns Completion, if there is one.
	//	hover     Text, At: Returns Hover, if there is any help.
	//	share     View, Whole: Returns Share.
	//	evaluate  Text, Now, AtOldDump, Firings, Explain: Returns the report's JSON as Text. It needs no session.
	//	review    Text, Now, AtOldDump, Fixes: Returns the review's JSON as Text. It needs no session.
	//	close     Deletes the session.
	Method  string `json:"method"`
	Session int    `json:"session"`

	Document     string `json:"document"`     // This id distinguishes a different document from an edit of the same one.
	Replacements int    `json:"replacements"` // This changes whenever a paste replaces the whole text.
	Repeat       bool   `json:"repeat"`       // The action comes from the second click of a double click.
	Whole        bool   `json:"whole"`        // Share the input unstripped, even if it is private.
	More         bool   `json:"more"`         // Another part of the attached file follows.
	Text         string `json:"text"`
	Name         string `json:"name"`
	Now          string `json:"now"`       // This RFC 3339 time is the simulation's start time, unless the Scenario sets one.
	AtOldDump    bool   `json:"atOldDump"` // Now is just the current time, so a dump that is clearly old starts when it was taken.
	Zone         string `json:"zone"`      // This is the user's IANA time zone.
	At           int    `json:"at"`
	Firings      int    `json:"firings"`
	Fixes        int    `json:"fixes"`
	Explain      string `json:"explain"`

	Paths  []string    `json:"paths"`
	Opened []FileBytes `json:"opened"` // These are the files that the document was opened from, as they were then.

	// View is what the user is looking at. The shell stores it, and nav.ParseState reads it.
	View   map[nav.Key]string `json:"view"`
	Solved []string           `json:"solved"` // These are the ids of the completed lessons.

	// Action and Argument are a control's data-act and data-arg; Value is an input's value.
	// The action package lists the names. The shell also sends some by itself, such as next and line.
	Action   string `json:"action"`
	Argument string `json:"argument"`
	Value    string `json:"value"`
}

// Reply is the response to a Request.
type Reply struct {
	Error      string      `json:"error,omitempty"`   // The request was malformed, or the engine failed.
	Message    Prose       `json:"message,omitempty"` // This tells the user about a problem with an example or a lesson.
	Crashed    bool        `json:"crashed,omitempty"` // A panic was recovered, so the shell must replace the worker.
	Text       string      `json:"text,omitempty"`
	Progress   *Progress   `json:"progress,omitempty"`
	Page       *Page       `json:"page,omitempty"`
	Effect     *Effect     `json:"effect,omitempty"`
	Completion *Completion `json:"completion,omitempty"`
	Hover      *Mark       `json:"hover,omitempty"`
	Share      *Share      `json:"share,omitempty"`
	Lesson     *Lesson     `json:"lesson,omitempty"`
	Folder     *Folder     `json:"folder,omitempty"`
	Foreign    bool        `json:"foreign,omitempty"`
	Takeaway   *Takeaway   `json:"takeaway,omitempty"`
}

// FileBytes is a file as it is saved. JSON has its bytes in base64.
type FileBytes struct {
	Name   string `json:"name"`
	Data   []byte `json:"data"`
	Edited []byte `json:"edited,omitempty"` // In a request, this is set for an attached file that a fix has changed.
}

// Folder says what to do with a dropped folder.
type Folder struct {
	Files   []string `json:"files"`   // These files may be input, and are to be read in this order.
	Skipped int      `json:"skipped"` // This counts the other files.
	// Command builds the folder, or a chart in it, if it needs that. Advice says so.
	Command string `json:"command,omitempty"`
	Advice  Prose  `json:"advice,omitempty"`
}

// Takeaway is a document as the files that it was opened from.
type Takeaway struct {
	Changed   []FileBytes `json:"changed"`
	Unchanged []FileBytes `json:"unchanged"`
	Rest      string      `json:"rest"` // This is the part of the editor's text that belongs to none of the files.
	Diff      []byte      `json:"diff"`
	Remark    Prose       `json:"remark,omitempty"` // This says what the user should know about the diff.
}

// Prose is a message that has been split into ordinary text and code, so that the shell never has to parse backticks.
type Prose []Span

// Span is one part of a message.
type Span struct {
	Text string `json:"text"`
	Code bool   `json:"code,omitempty"`
}

func prose(message string) (spans Prose) {
	for text, isCode := range words.Spans(message) {
		spans = append(spans, Span{text, isCode})
	}
	return spans
}

// Lesson is what the shell needs to open a lesson, or to link to it.
type Lesson struct {
	Title    string `json:"title"`
	Start    string `json:"start"`
	Solution string `json:"solution"`
	File     string `json:"file"`   // This names the teacher's file that contains the lesson, if there is one.
	Source   string `json:"source"` // This is the lesson's section of that file.
}

// Progress describes unfinished work.
type Progress struct {
	Label    string  `json:"label"`
	Fraction float64 `json:"fraction"`
	// Partial is set for background work, such as a failure test. The results are already shown, and the shell renders them periodically.
	Partial bool `json:"partial"`
}

// Page is everything that the element shows.
type Page struct {
	// Regions is the inner HTML of each [data-region] element. The "answers" region contains other regions, which are empty in its HTML.
	Regions map[string]string `json:"regions"`
	Marks   []Mark            `json:"marks"`  // These are the diagnostics in the editor.
	Hints   []Mark            `json:"hints"`  // These are short results, each shown at the end of the line that contains From.
	Fields  []Mark            `json:"fields"` // These explain the fields of schedules. The editor shows the one that has the caret.
	Locked  []Mark            `json:"locked"` // A lesson doesn't let the learner change these ranges.
	Clock   Clock             `json:"clock"`
	Busy    bool              `json:"busy"`    // The view needs more work, so the shell must step and then render again.
	HasDump bool              `json:"hasDump"` // Some objects come from a live cluster, so a saved copy will be stripped.
	Hidden  bool              `json:"hidden"`  // The results are hidden until the learner makes a prediction, so the playhead must not move.
	Solved  string            `json:"solved"`  // This is the open lesson's id if its goals are met.
}

// Mark is a message about a range of the text.
type Mark struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Message  Prose  `json:"message,omitempty"`
	Severity string `json:"severity,omitempty"` // This is error, warning or note.
	Fix      string `json:"fix,omitempty"`      // This is the title of a fix, in plain text. The action "correct" applies the fix.
	Argument string `json:"argument,omitempty"` // This is the argument for that action.
}

// Clock is what playback needs. Times are in seconds from the simulation's start time.
type Clock struct {
	Cursor float64 `json:"cursor"`
	From   float64 `json:"from"` // From and To are the part of the simulation that the timeline shows.
	To     float64 `json:"to"`
	End    float64 `json:"end"`
	Speed  float64 `json:"speed"` // This is in simulated seconds per real second.
	// Patience is how far the start time may fall behind the user's clock before the shell updates it. It is 0 if the Scenario sets the start time.
	Patience float64 `json:"patience"`
}

// Effect is what the shell must do after an action. The shell then reloads the input if it changed, and renders.
type Effect struct {
	View     map[nav.Key]string `json:"view"`               // These keys have changed. An empty value removes a key.
	Text     *string            `json:"text,omitempty"`     // This replaces the editor's text in one undoable step.
	Files    []string           `json:"files"`              // These attached files remain.
	Changed  []FileBytes        `json:"changed,omitempty"`  // These attached files have new contents.
	Select   *Mark              `json:"select,omitempty"`   // The editor selects this range and scrolls to it.
	Reveal   string             `json:"reveal,omitempty"`   // The page scrolls to the element with this id after rendering.
	Copy     string             `json:"copy,omitempty"`     // This goes to the clipboard.
	Download *Download          `json:"download,omitempty"` // The browser saves this file.
	Message  Prose              `json:"message,omitempty"`  // The status line shows this briefly.
}

// Download is a file for the user to save.
type Download struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Content string `json:"content"`
}

// Completion offers replacements for the text from From to the caret.
type Completion struct {
	From    int      `json:"from"`
	Options []Option `json:"options"`
}

// Option is one completion.
type Option struct {
	Label  string `json:"label"`
	Insert string `json:"insert"`
	Help   Prose  `json:"help,omitempty"`
}

// Share is what a link or a snippet must contain to reproduce the results.
type Share struct {
	Text     string `json:"text"`               // This includes the attached files. If it is stripped, it has only the fields that the engine reads.
	Start    string `json:"start"`              // This is in RFC 3339 format.
	Stripped Prose  `json:"stripped,omitempty"` // This says why Text is stripped, if it is.
}
