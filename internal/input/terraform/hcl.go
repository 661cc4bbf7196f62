// Package terraform reads maintenance windows from Terraform's source, plans and state.
package terraform

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ReadBlock reads one block or argument. It also returns the block if it is a window, or may supply a value to one.
// Windows are read later by ReadWindow, because their variables may be defined in any file.
func ReadBlock(text string) (manifest.Reading, *hcl.Item) {
	item, _, err := hcl.Parse(text)
	ofKind := func(kind string) manifest.Reading { return manifest.Reading{Entries: []*manifest.Entry{{Kind: kind}}} }
	switch {
	case err != nil && err.Kind == tree.OverLimit:
		return manifest.Reading{Fault: manifest.SyntaxFault(tree.Document{Text: text}, err)}, nil
	case err != nil:
		return manifest.Reading{Fault: manifest.NewFault(problem.Syntax, err.At, lines.At(text, err.At).Next, "This is not valid Terraform. "+err.Message)}, nil
	case item.Value != nil:
		return ofKind("Terraform value"), &item
	case item.Name == "locals", item.Name == "variable" && len(item.Labels) == 1:
		return ofKind("Terraform " + item.Name), &item
	case IsWindowBlock(&item):
		return ofKind(manifest.WindowKind), &item
	}
	r := ofKind("Terraform " + item.Name)
	if item.Name == "resource" && len(item.Labels) > 0 {
		r.Entries[0].Kind = item.Labels[0]
	}
	r.Fault = unreadNodeGroups(&item, text)
	if at := max(strings.Index(text, `"cron(`), strings.Index(text, `"rate(`)); at >= 0 {
		r.Fault = manifest.NewFault(problem.NotRead, at, lines.At(text, at).Next,
			"This schedule was skipped because it isn't in an `"+terraformWindow+"` resource. To see its run times, put it on a line of its own.")
		r.Fault.Severity = problem.Warning
	}
	return r, nil
}

// IsWindowBlock reports whether the block is a maintenance window. It may be nil.
func IsWindowBlock(item *hcl.Item) bool {
	return item != nil && item.Name == "resource" && len(item.Labels) == 2 && item.Labels[0] == terraformWindow
}

// ArgumentsOf returns a block's arguments as a tree. The tree is used only to locate each argument.
func ArgumentsOf(text string) *tree.Node {
	item, _, _ := hcl.Parse(text)
	root := tree.MapOf()
	for _, inner := range item.Body {
		if v := inner.Value; v != nil {
			root.Children = append(root.Children, &tree.Node{Kind: tree.String, Key: inner.Name, KeyAt: int32(inner.At), At: int32(v.From), Text: text[v.From:v.To]})
		}
	}
	return root
}

// module maps references such as var.hour to their values, across all files. A variable without a default maps to nil.
type module map[string]*hcl.Value

// ModuleOf collects the variables and locals from the blocks that ReadBlock returned.
func ModuleOf(blocks []*hcl.Item) module {
	m, set := module{}, module{}
	for _, block := range blocks {
		switch {
		case block.Value != nil: // This is an assignment, as in a .tfvars file.
			set["var."+block.Name] = block.Value
		case block.Name == "variable":
			m["var."+block.Labels[0]] = kube.Or(block.Attribute("default"), hcl.Item{}).Value
		case block.Name == "locals":
			for _, local := range block.Body {
				m["local."+local.Name] = local.Value
			}
		}
	}
	maps.Copy(m, set)
	return m
}

// evaluate resolves a value. If the value can't be known, the result's Tag has the reason, as a predicate for the argument's name.
// The steps counter bounds the work, because locals can refer to one another.
func (m module) evaluate(v *hcl.Value, steps *int) *tree.Node {
	const longest = 1024 // This is well above the length of any argument that is read.
	if !v.Plain {
		return &tree.Node{Tag: "is an expression that only Terraform can evaluate"}
	}
	n := &tree.Node{Kind: v.Kind}
	for _, part := range v.Parts {
		n.Text += part.Text
		if part.Reference == "" {
			continue
		}
		referred, declared := m[part.Reference]
		*steps--
		switch {
		case !declared:
			return &tree.Node{Tag: fmt.Sprintf("depends on %s, which is not in the input", words.Code(part.Reference))}
		case referred == nil:
			return &tree.Node{Tag: fmt.Sprintf("depends on %s, which has no default", words.Code(part.Reference))}
		case *steps < 0 || len(n.Text) > longest:
			return &tree.Node{Tag: fmt.Sprintf("depends on %s, which is circular or too long to expand", words.Code(part.Reference))}
		}
		inner := m.evaluate(referred, steps)
		if !referred.Plain {
			inner.Tag = fmt.Sprintf("depends on %s, which %s", words.Code(part.Reference), inner.Tag)
		}
		if inner.Tag != "" || len(v.Parts) == 1 {
			return inner
		}
		n.Text += inner.Text
	}
	return n
}

// ReadWindow reads a window's block, with the values that the module gives its references.
func (m module) ReadWindow(block *hcl.Item) *manifest.Entry {
	arguments := tree.MapOf()
	for _, inner := range block.Body {
		if inner.Value != nil {
			arguments.Children = append(arguments.Children, m.evaluate(inner.Value, new(100)).As(inner.Name))
		}
	}
	if count := arguments.Get("count"); count != nil && count.Text == "0" {
		return &manifest.Entry{Kind: terraformWindow + " with count = 0"}
	}
	entry := readTerraformWindow(arguments, "", block.Labels[1], arguments.Get("id") != nil) // terraform state show prints an id.
	known := strings.Fields("name schedule schedule_timezone schedule_offset start_date end_date duration cutoff enabled " +
		"allow_unassociated_targets description tags tags_all id region count for_each provider depends_on")
	for _, argument := range arguments.Children {
		switch closest := words.Closest(argument.Key, known); {
		case argument.Key == "for_each", argument.Key == "count" && argument.Text != "1":
			entry.Problems.Add(problem.Note, problem.Assumed, argument.Key, "Only one instance of this window is shown, although %s may create more.", words.Code(argument.Key))
		case closest == "":
			entry.Problems.Add(problem.Error, problem.UnknownField, argument.Key, "An argument named %q is not expected here. Check its spelling, or remove it.", argument.Key)
		case closest != argument.Key:
			entry.Problems.Add(problem.Error, problem.UnknownField, argument.Key, "An argument named %q is not expected here. Did you mean %s?",
				argument.Key, words.Code(closest)).Fix = problem.RenameTo(closest)
		case entry.Object != nil && argument.Key != "name" &&
			slices.ContainsFunc(terraformFields, func(field string) bool { return schedule.TerraformName(field) == argument.Key }) &&
			slices.ContainsFunc(block.Attribute(argument.Key).Value.Parts, func(p hcl.Part) bool { return strings.HasPrefix(p.Reference, "var.") }):
			value := "unset"
			if argument.Text != "" {
				value = words.Code(argument.Text)
			}
			entry.Problems.Add(problem.Note, problem.Assumed, argument.Key,
				"%s is assumed to be %s, based on the variable's value in the input.", words.Code(argument.Key), value)
		}
	}
	return entry
}
