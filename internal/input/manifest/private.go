package manifest

import (
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/privacy"
)

// Private says what makes the input private, in words such as "a Secret (line 3 of app.yaml)". It is "" if nothing does.
// What is made of private input for other people must be made from its stripped form.
func (in *Input) Private() string {
	for _, search := range in.Searches {
		if found := search.Find(); found != nil {
			place := "line " + strconv.Itoa(found.Line)
			if len(in.Searches) > 1 {
				place += " of " + search.File
			}
			return found.Holds + " (" + place + ")"
		}
	}
	return ""
}

// SayStripped tells the reader of something that was made from the stripped form why it was, and what it lacks.
func (in *Input) SayStripped() string {
	said := "This has only the fields that kubewhen reads."
	if private := in.Private(); private != "" {
		said = "The input holds " + private + ", so this has only the fields that kubewhen reads."
	}
	said += " Names, labels and images are still in it."
	if in.Broken || in.Refused != nil {
		said += " Objects with errors are left out."
	}
	return said
}

// PrivacySearch looks for what makes one file private. Find does the work when it is first called, since a keystroke need not wait for that.
type PrivacySearch struct {
	File string
	Find func() *privacy.Finding
}
