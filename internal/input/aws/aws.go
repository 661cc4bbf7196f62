// Package aws reads maintenance windows from the AWS API's JSON and from CloudFormation templates.
package aws

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const windowResource = "AWS::SSM::MaintenanceWindow"

// Recognizes reports whether a document is AWS's JSON or a part of a CloudFormation template.
func Recognizes(n *tree.Node) bool {
	if n.Get("WindowIdentities") != nil || n.Get("Resources") != nil || n.Get("Schedule") != nil || n.Get("WindowId") != nil {
		return true
	}
	return n.Is(tree.Map) && len(n.Children) > 0 && strings.HasPrefix(cmp.Or(n.Value("Type"), n.Children[0].Value("Type")), "AWS::")
}

// Read finds the windows in the API's JSON, in a CloudFormation template, or in any part of a template down to a single resource.
func Read(n *tree.Node, path string) (entries []*manifest.Entry) {
	switch {
	case n.Get("WindowIdentities") != nil:
		for i, window := range n.Get("WindowIdentities").Items() {
			entries = append(entries, ReadWindow(window, tree.Index(tree.Join(path, "WindowIdentities"), i), nil))
		}
	case n.Get("WindowId") != nil && len(n.Children) == 1: // The create command prints only the ID.
	case n.Get("Schedule") != nil || n.Get("WindowId") != nil:
		entries = append(entries, ReadWindow(n, path, nil))
	case n.Get("Type") != nil:
		entries = append(entries, readResource(n, path, nil))
	default:
		resources := n
		if n.Get("Resources") != nil {
			resources, path = n.Get("Resources"), tree.Join(path, "Resources")
		}
		for _, resource := range resources.Items() {
			entries = append(entries, readResource(resource, path+"["+resource.Key+"]", n.Get("Parameters")))
		}
	}
	return entries
}

func readResource(resource *tree.Node, path string, parameters *tree.Node) *manifest.Entry {
	if kind := resource.Value("Type"); kind != windowResource {
		return &manifest.Entry{Kind: cmp.Or(kind, "resource"), Path: path}
	}
	return ReadWindow(resource.Get("Properties"), tree.Join(path, "Properties"), parameters)
}

var windowFields = strings.Fields("Name Schedule ScheduleTimezone ScheduleOffset StartDate EndDate Duration Cutoff Enabled CreatedDate NextExecutionTime WindowId " +
	"Description AllowUnassociatedTargets Tags ModifiedDate ClientToken ResponseMetadata")

// ReadWindow reads one window from its fields. The parameters are a template's, and may be nil.
func ReadWindow(n *tree.Node, path string, parameters *tree.Node) *manifest.Entry {
	return windowReader{window: n, parameters: parameters}.read(path)
}

// ReadFlags reads a window from flags that were pasted without their command. Its name, duration and cutoff may be missing.
func ReadFlags(n *tree.Node) *manifest.Entry {
	if n.Get("Name") == nil {
		n = n.With("Name", tree.Str("window"))
	}
	return windowReader{window: n, partial: true}.read("")
}

func (r windowReader) read(path string) *manifest.Entry {
	n, entry := r.window, &manifest.Entry{Kind: manifest.WindowKind, Path: path}
	r.problems = &entry.Problems
	spec := schedule.WindowSpec{
		Terraform: r.terraform, Partial: r.partial,
		Name: r.name(), Schedule: r.text("Schedule"), ScheduleTimezone: r.text("ScheduleTimezone"),
		StartDate: r.text("StartDate"), EndDate: r.text("EndDate"),
		ScheduleOffset: r.number("ScheduleOffset"), Duration: r.number("Duration"), Cutoff: r.number("Cutoff"),
		CreatedDate: r.text("CreatedDate"), NextExecutionTime: r.text("NextExecutionTime"),
		Live: n.Get("WindowId") != nil, Disabled: n.Get("Enabled").Is(tree.Bool) && !n.Get("Enabled").True() || strings.EqualFold(n.Value("Enabled"), "false"),
	}
	for _, member := range n.Items() {
		if closest := words.Closest(member.Key, windowFields); closest != member.Key && closest != "" {
			entry.Problems.Add(problem.Error, problem.UnknownField, member.Key, "The field %s is unknown. Did you mean %s?", words.Code(member.Key), words.Code(closest)).
				Fix = problem.RenameTo(closest)
		}
	}
	entry.ID = kube.ID(manifest.WindowKind, "", spec.Name)
	if spec.Live && n.Get("Schedule") == nil {
		entry.Problems.Add(problem.Warning, problem.NotModeled, "",
			"The window %s is skipped because it has no `Schedule`. Paste the output of `aws ssm get-maintenance-window` for this window.", words.Code(spec.Name))
	} else if entry.Problems.FirstError() == nil {
		entry.Object = manifest.NewWindow(entry, spec)
	}
	return entry
}

type windowReader struct {
	window, parameters *tree.Node
	terraform, partial bool
	problems           *problem.List
}

// name returns the window's name. If CloudFormation computes the name, it returns a placeholder, because the name doesn't affect the schedule.
func (r windowReader) name() string {
	name, ok := r.resolve(r.window.Get("Name"))
	if !ok {
		name = "window-" + kube.Suffix(r.window.Fingerprint(), 4)
		r.problems.Add(problem.Note, problem.Assumed, "Name",
			"The window is called %s here, because its real name isn't known until the stack is deployed.", words.Code(name))
	}
	return name
}

func (r windowReader) text(field string) string {
	n := r.window.Get(field)
	text, ok := r.resolve(n)
	if !ok {
		r.problems.Add(problem.Error, problem.Invalid, field,
			"%s isn't known until the stack is deployed. Write a literal value, or give its parameter a `Default`.", words.Code(field))
	} else if text != n.Value() {
		r.problems.Add(problem.Note, problem.Assumed, field, "%s is assumed to be %s, based on the parameter's `Default`.", words.Code(field), words.Code(text))
	}
	return text
}

func (r windowReader) number(field string) *int64 {
	text := r.text(field)
	if text == "" {
		return nil
	}
	value, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 10, 32)
	if err != nil {
		name := (&schedule.WindowSpec{Terraform: r.terraform}).FieldName(field)
		r.problems.Invalid(name, text, "must be a whole number without a unit").Path = field
	}
	return &value
}

// resolve reads a plain value, or a Ref or Sub whose parameters have defaults.
func (r windowReader) resolve(n *tree.Node) (string, bool) {
	switch {
	case n == nil || n.Tag == "" && n.Kind < tree.Map:
		return n.Value(), true
	case n.Tag == "!Ref" || n.Get("Ref") != nil:
		return r.substitute("${" + n.Text + n.Value("Ref") + "}")
	case n.Tag == "!Sub" && n.Kind == tree.String || n.Get("Fn::Sub").Is(tree.String):
		return r.substitute(n.Text + n.Value("Fn::Sub"))
	}
	return "", false
}

func (r windowReader) substitute(rest string) (text string, known bool) {
	const longest = 1024 // This is well above the length of any field that is read.
	for len(text) <= longest {
		before, after, found := strings.Cut(rest, "${")
		if !found {
			return text + rest, true
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		value := r.parameters.Get(name, "Default")
		text += before + value.Value()
		if value == nil {
			break
		}
	}
	return "", false
}

// ReadTerraformFields reads a Terraform window whose arguments have already been renamed to AWS's field names.
func ReadTerraformFields(fields *tree.Node, path string) *manifest.Entry {
	return windowReader{window: fields, terraform: true}.read(path)
}
