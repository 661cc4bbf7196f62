// Package session is the engine's side of the page: one Session for each <kube-when> element.
// The shell in web/ mirrors the types of this file; they are private to the two and ship together.
package session

import "github.com/kubewhen/kubewhen/internal/present/view/nav"

// Request is one call from the shell. Offsets into text count UTF-16 units, as JavaScript does.
type Request struct {
	// Method is one of:
	//
	//	load      Document, Text, Now, Zone: begin work on this text, dropping any unfinished work, and step
	//	step      work for a moment; the reply has Progress until the work is done.
	//	          With View and Solved, the step that finishes the answers has Page
	//	cancel    drop unfinished work, keeping what has been parsed
	//	render    View, Solved: the reply has Page
	//	act       View, Action, Argument, Value: a control was used; the reply has Effect
	//	attach    Name and the call's bytes: keep a file beside the editor, from the next load on. With More, another part follows
	//	decode    the call's bytes, in any encoding: the reply has Text
	//	example   Name: the reply has that example's Text
	//	lesson    Name: the reply has the Lesson with that id
	//	lessons   Name, Text: add a teacher's lesson file; Error says why it cannot be read, and where
	//	verify    Name, Now: the reply has what kubewhen check finds in that file, as Text
	//	forget    Name: remove that file
	//	complete  Text, At: the reply has Completion, if there is any
	//	hover     Text, At: the reply has Hover, if there is any
	//	share     View, Whole: the reply has Share
	//	evaluate  Text, Now, Firings, Explain: the reply has the report's JSON as Text; needs no session
	//	review    Text, Now, Fixes: the same for the review
	//	close     forget the session
	Method  string `json:"method"`
	Session int    `json:"session"`

	Document string `json:"document"` // tells another text from an edit of the same one
	Whole    bool   `json:"whole"`    // share the text as it is, even if it is private
	More     bool   `json:"more"`
	Text     string `json:"text"`
	Name     string `json:"name"`
	Now      string `json:"now"`  // RFC 3339: the start, unless the Scenario has one
	Zone     string `json:"zone"` // the reader's IANA zone
	At       int    `json:"at"`
	Firings  int    `json:"firings"`
	Fixes    int    `json:"fixes"`
	Explain  string `json:"explain"`

	// View is what the reader is looking at: a view.State, which the shell keeps.
	View   map[nav.Key]string `json:"view"`
	Solved []string           `json:"solved"` // ids of finished lessons

	// Action and Argument are a control's data-act and data-arg; Value is an input's value.
	// The action package lists the names. The shell also sends some by itself, such as next and line.
	Action   string `json:"action"`
	Argument string `json:"argument"`
	Value    string `json:"value"`
}

// Reply answers a Request.
type Reply struct {
	Error      string      `json:"error,omitempty"`
	Crashed    bool        `json:"crashed,omitempty"` // a panic was recovered: replace the worker
	Text       string      `json:"text,omitempty"`
	Progress   *Progress   `json:"progress,omitempty"`
	Page       *Page       `json:"page,omitempty"`
	Effect     *Effect     `json:"effect,omitempty"`
	Completion *Completion `json:"completion,omitempty"`
	Hover      *Mark       `json:"hover,omitempty"`
	Share      *Share      `json:"share,omitempty"`
	Lesson     *Lesson     `json:"lesson,omitempty"`
}

// Lesson is what the shell needs to open a lesson, or to link to it.
type Lesson struct {
	Title    string `json:"title"`
	Start    string `json:"start"`
	Solution string `json:"solution"`
	File     string `json:"file"`   // the teacher's file that it comes from, if any
	Source   string `json:"source"` // its part of that file
}

// Progress describes unfinished work.
type Progress struct {
	Label    string  `json:"label"`
	Fraction float64 `json:"fraction"`
	// Partial is set for work behind answers that are already shown, such as a sweep: render now and then.
	Partial bool `json:"partial"`
}

// Page is everything that the element shows.
type Page struct {
	// Regions is the inner HTML of each [data-region] element. That of "answers" holds others, which are empty in it.
	Regions map[string]string `json:"regions"`
	Marks   []Mark            `json:"marks"`  // diagnostics in the editor's text
	Hints   []Mark            `json:"hints"`  // short answers, to stand at the end of From's line
	Locked  []Mark            `json:"locked"` // ranges that a lesson does not let the learner change
	Clock   Clock             `json:"clock"`
	Busy    bool              `json:"busy"`    // the view asked for more work: step, then render again
	HasDump bool              `json:"hasDump"` // some objects come from a live cluster, so a copy will be stripped
	Hidden  bool              `json:"hidden"`  // the answers wait for a prediction, so the cursor must stay
	Solved  string            `json:"solved"`  // the open lesson's id, if its goals are met
}

// Mark is a message about a range of the text.
type Mark struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Message  string `json:"message"`
	Severity string `json:"severity,omitempty"` // error, warning or note
	Fix      string `json:"fix,omitempty"`      // the title of a fix, applied with the action "mend"
	Argument string `json:"argument,omitempty"` // that action's argument
}

// Clock is what playback needs. Times are seconds from the start.
type Clock struct {
	Cursor float64 `json:"cursor"`
	From   float64 `json:"from"` // the part of the run that the timeline shows
	To     float64 `json:"to"`
	End    float64 `json:"end"`
	Speed  float64 `json:"speed"` // simulated seconds per second
	// Patience is how far the start may fall behind the reader's clock before the shell moves it on. It is 0 if the text pins it.
	Patience float64 `json:"patience"`
}

// Effect is what the shell must do after an action. It then loads, if the text or the files changed, and renders.
type Effect struct {
	View     map[nav.Key]string `json:"view"`               // the keys that have changed; an empty value removes one
	Text     *string            `json:"text,omitempty"`     // the editor's new text, as one step that can be undone
	Files    []string           `json:"files"`              // the attached files that remain
	Select   *Mark              `json:"select,omitempty"`   // a range to select and show in the editor
	Reveal   string             `json:"reveal,omitempty"`   // the id of an element to scroll to after rendering
	Copy     string             `json:"copy,omitempty"`     // for the clipboard
	Download *Download          `json:"download,omitempty"` // a file to save
	Message  string             `json:"message,omitempty"`  // to show for a moment
}

// Download is a file for the reader to save.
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
	Help   string `json:"help,omitempty"`
}

// Share is what a link or a snippet must hold to give the same answers.
type Share struct {
	Text     string `json:"text"`               // with the attached files; if Stripped, only the fields that the engine reads
	Start    string `json:"start"`              // RFC 3339
	Stripped string `json:"stripped,omitempty"` // says why the text is stripped, if it is
}
