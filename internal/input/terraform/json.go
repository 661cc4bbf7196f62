package terraform

import (
	"cmp"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/aws"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const terraformWindow = "aws_ssm_maintenance_window"

// terraformFields are the fields that are read, by AWS's names.
var terraformFields = strings.Fields("Name Schedule ScheduleTimezone ScheduleOffset StartDate EndDate Duration Cutoff Enabled")

// IsJSON reports whether a document is a state file or the output of terraform show -json.
func IsJSON(n *tree.Node) bool {
	return n.Get("terraform_version") != nil || n.Get("format_version") != nil && (n.Get("values") != nil || n.Get("planned_values") != nil || len(n.Children) == 1)
}

// ReadJSON reads the windows in a state or a plan. For a plan, it reads only the planned values, and ignores the prior state.
func ReadJSON(n *tree.Node, path string) (entries []*manifest.Entry) {
	unknown, planned := map[string]*tree.Node{}, n.Get("planned_values") != nil
	for _, change := range n.Get("resource_changes").Items() {
		unknown[change.Value("address")] = change.Get("change", "after_unknown")
	}
	var visit func(module *tree.Node, path string)
	visit = func(module *tree.Node, path string) {
		for i, resource := range module.Get("resources").Items() {
			at := tree.Index(tree.Join(path, "resources"), i)
			if resource.Value("type") != terraformWindow || resource.Value("mode") == "data" {
				entries = append(entries, &manifest.Entry{Kind: cmp.Or(resource.Value("type"), "resource"), Path: at})
				continue
			}
			if values := resource.Get("values"); values != nil {
				for _, field := range unknown[resource.Value("address")].Items() {
					if field.True() {
						values = values.With(field.Key, &tree.Node{Tag: "isn't known until after `terraform apply`"})
					}
				}
				entries = append(entries, readTerraformWindow(values, at+".values", resource.Value("name"), !planned || values.Value("id") != ""))
			}
			for j, instance := range resource.Get("instances").Items() {
				entries = append(entries, readTerraformWindow(instance.Get("attributes"), tree.Index(at+".instances", j)+".attributes", resource.Value("name"), true))
			}
		}
		for i, child := range module.Get("child_modules").Items() {
			visit(child, tree.Index(tree.Join(path, "child_modules"), i))
		}
	}
	root := "values.root_module"
	if planned {
		root = "planned_" + root
	}
	visit(n.Find(root), tree.Join(path, root))
	visit(n, path)
	if entries == nil {
		entries = []*manifest.Entry{{Kind: "empty Terraform state", Path: path}}
	}
	return entries
}

// readTerraformWindow builds a window from its arguments. An argument with an unknown value has the reason in its Tag.
func readTerraformWindow(arguments *tree.Node, path, label string, live bool) *manifest.Entry {
	var problems problem.List
	fields := tree.MapOf()
	for _, field := range terraformFields {
		value := arguments.Get(schedule.TerraformName(field))
		switch {
		case value != nil && value.Tag != "" && field == "Name":
			if len(label) < 3 { // AWS requires at least 3 characters.
				label = "window-" + label
			}
			problems.Add(problem.Note, problem.Assumed, field, "The window is called %s here, after its resource, because `name` %s.", words.Code(label), value.Tag)
			fields = fields.With(field, tree.Str(label))
		case value != nil && value.Tag != "":
			problems.Add(problem.Error, problem.Invalid, field, "%s %s. Write a literal value, or paste the output of `terraform show -json`.",
				words.Code(schedule.TerraformName(field)), value.Tag)
		case value.Value() != "" && (field != "ScheduleOffset" || value.Text != "0"):
			fields = fields.With(field, value)
		}
	}
	if problems.FirstError() != nil {
		return &manifest.Entry{Kind: manifest.WindowKind, ID: kube.ID(manifest.WindowKind, "", cmp.Or(fields.Value("Name"), label)), Path: path, Problems: problems, Terraform: true}
	}
	if live && fields.Get("Schedule") != nil {
		fields = fields.With("WindowId", tree.Str("mw-0"))
	}
	entry := aws.ReadTerraformFields(fields, path)
	entry.Problems, entry.Terraform = append(problems, entry.Problems...), true
	return entry
}
