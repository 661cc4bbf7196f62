package load

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

var (
	// apiVersionSign matches the apiVersion of a Kubernetes object, and topSign matches the top of a manifest that lacks one of its two first fields.
	apiVersionSign = regexp.MustCompile(`\bapiVersion\W{1,8}(?:[\w.-]+/)?v\d`)
	topSign        = regexp.MustCompile(`(?m)^(?:(?i:apiVersion): *["']?(?:[\w.-]+/)?v\d|kind: *["']?[A-Z])`)
	helmSign       = regexp.MustCompile(`\{\{-|\{\{[^}]*\.(?:Values|Release|Chart)\.`)
)

// Recognizes reports whether a file that was found in a folder is meant for kubewhen. A manifest with errors is, so that they get reported.
// It parses only as much as it needs to, and a later load continues from there.
func (l *Loader) Recognizes(file manifest.File) bool {
	f := l.open(file)
	isText := path.Ext(strings.TrimSuffix(file.Name, ".gz")) == ".txt"
	for at := range f.pieces {
		if at == len(f.sources) {
			l.parseNext(f)
		}
		if source := f.sources[at]; isOurs(source, isText) {
			return parsedOf(source).FirstError() == nil || !helmSign.MatchString(file.Text)
		}
	}
	return file.OverLimit != ""
}

func isOurs(source *manifest.Source, isText bool) bool {
	p := parsedOf(source)
	switch fault := p.FirstError(); {
	case fault != nil && fault.Code == problem.Limit:
		return true
	case slices.ContainsFunc(p.Entries, func(e *manifest.Entry) bool { return e.Object != nil }), p.block != nil:
		return true
	case !source.IsData():
		return source.Form == manifest.ScheduleLine || source.Form == manifest.HCL && strings.Contains(source.Text, "aws_ssm_maintenance_window") || isText && p.messages != nil
	case fault == nil:
		return p.messages != nil || slices.ContainsFunc(p.Entries, func(e *manifest.Entry) bool { return e.Kind != "" }) &&
			(source.Kind != "" || apiVersionSign.MatchString(source.Text))
	case fault.Code == problem.NotAnObject || fault.Code == problem.Fragment: // It is valid YAML, such as a chart's values, which may quote a manifest.
		return topSign.MatchString(source.Text)
	}
	return apiVersionSign.MatchString(source.Text) || topSign.MatchString(source.Text)
}
