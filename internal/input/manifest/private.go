package manifest

import (
	"fmt"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/input/privacy"
)

// Private describes the sensitive content in the input, such as "a Secret (line 3 of app.yaml)". It returns "" if there is none.
// Anything that is shared from private input must be built from its stripped form.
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

// SayStripped explains why a link, an export or a report was built from the stripped form, and what was left out.
func (in *Input) SayStripped() string {
	said := "This copy has only the fields that kubewhen reads."
	if private := in.Private(); private != "" {
		said = fmt.Sprintf("This copy has only the fields that kubewhen reads, because the input contains %s.", private)
	}
	said += " It still includes names, labels and images."
	if in.Broken || in.Refused != nil {
		said += " Objects with errors are left out."
	}
	return said
}

// PrivacySearch looks for sensitive content in one file. The search runs on the first call to Find, so that it doesn't slow down typing.
type PrivacySearch struct {
	File string
	Find func() *privacy.Finding
}
