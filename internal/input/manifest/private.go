package manifest

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Private says what makes the input private, in words such as "a Secret (line 3 of app.yaml)". It is "" if nothing does.
// What is made of private input for other people must be made from its stripped form.
func (in *Input) Private() string {
	for _, f := range in.loaded {
		if found := f.findPrivate(); found != nil {
			place := "line " + strconv.Itoa(found.Line)
			if len(in.loaded) > 1 {
				place += " of " + f.file.Name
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

// StrippedCopy reads the stripped form as an input of its own, with a diagnostic that says what it is.
func (in *Input) StrippedCopy() *Input {
	text := in.Stripped()
	loader := NewLoader()
	loader.Editor = "the stripped copy"
	copied := loader.Load(File{Name: loader.Editor, Text: text, Slim: len(text)})
	var notes problem.List
	notes.Add(problem.Note, problem.Stripped, "", "%s", in.SayStripped())
	if errors := slices.DeleteFunc(slices.Clone(in.Diagnostics), func(d Diagnostic) bool { return d.Severity != problem.Error }); len(errors) > 0 {
		notes.Add(problem.Error, problem.Stripped, "", "The input has %s, which may change these results.", words.Count(len(errors), "error"))
	}
	for _, note := range notes {
		copied.Diagnostics = append(copied.Diagnostics, Diagnostic{Problem: note})
	}
	return copied
}

// isDumped reports whether a cluster printed the object in full. OpenShift's node configuration is a setting, and shows no cluster.
func (it *Item) isDumped() bool {
	meta := &it.Object.Head().Metadata
	return meta.Live() && meta.Origin != kube.FromTable && it.key() != NodeConfigKey
}
