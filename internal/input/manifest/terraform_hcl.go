package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// takeHCL takes one block or argument of Terraform's, or a comment between them. It returns -1 for any other line.
func (s *splitter) takeHCL(l line) int {
	start := l.from + l.indent
	switch {
	case s.open >= 0 && !beginsBlock(l), s.heredoc != "":
		return -1
	case strings.HasPrefix(l.content, "//"), strings.HasPrefix(l.content, "/*"):
		s.hcl = s.hcl || strings.Contains(s.text[start:min(len(s.text), start+1<<16)], "\" {")
		if !s.hcl {
			return -1
		}
		if length := strings.Index(s.text[start:], "*/"); l.content[1] == '*' && length >= 0 {
			s.flush(l.from)
			s.use(start, start+length+len("*/"))
			return start + length + len("*/")
		}
		return l.next
	case !hcl.Begins(l.content):
		return -1
	}
	s.flush(l.from)
	_, length, err := hcl.Parse(s.text[start:])
	end := start + length
	if err != nil { // the next block begins at the margin
		for end = lineAt(s.text, end).next; end < len(s.text); end = lineAt(s.text, end).next {
			if next := lineAt(s.text, end); next.indent <= l.indent && (hcl.Begins(next.content) || isMarker(next.content, "---") || isFence(next.content)) {
				break
			}
		}
	}
	s.hcl = true
	s.add(hclText, start, end, context{})
	return end
}

func beginsBlock(l line) bool { return hcl.Begins(l.content) && strings.Contains(l.content, "{") }

// readHCL leaves a window for the assembler, since its variables may stand anywhere.
func readHCL(text string) *parsed {
	item, _, err := hcl.Parse(text)
	switch {
	case err != nil && err.Kind == tree.OverLimit:
		return &parsed{fault: newFault(problem.Limit, err.At, err.At+1, words.Capital(err.Message)+".")}
	case err != nil:
		return &parsed{fault: newFault(problem.Syntax, err.At, lineAt(text, err.At).next, "Terraform: "+err.Message+".")}
	case item.Value != nil:
		return &parsed{block: &item, entries: []*Entry{{Kind: "Terraform value"}}}
	case item.Name == "locals", item.Name == "variable" && len(item.Labels) == 1:
		return &parsed{block: &item, entries: []*Entry{{Kind: "Terraform " + item.Name}}}
	case isWindowBlock(item):
		return &parsed{block: &item, entries: []*Entry{{Kind: WindowKind}}}
	}
	p := &parsed{entries: []*Entry{{Kind: "Terraform " + item.Name}}}
	if item.Name == "resource" && len(item.Labels) > 0 {
		p.entries[0].Kind = item.Labels[0]
	}
	if at := max(strings.Index(text, `"cron(`), strings.Index(text, `"rate(`)); at >= 0 {
		p.fault = newFault(problem.NotRead, at, lineAt(text, at).next, "This schedule is not read, since it is in no "+terraformWindow+". To see its times, put it on a line of its own.")
		p.fault.Severity = problem.Warning
	}
	return p
}

func isWindowBlock(item hcl.Item) bool {
	return item.Name == "resource" && len(item.Labels) == 2 && item.Labels[0] == terraformWindow
}

func (it *Item) isWindowBlock() bool {
	return it.Source.block != nil && isWindowBlock(*it.Source.block)
}

// argumentsOf is a block as a tree, which says only where each argument is written.
func argumentsOf(text string) *tree.Node {
	item, _, _ := hcl.Parse(text)
	root := tree.MapOf()
	for _, inner := range item.Body {
		if v := inner.Value; v != nil {
			root.Children = append(root.Children, &tree.Node{Kind: tree.String, Key: inner.Name, KeyAt: int32(inner.At), At: int32(v.From), Text: text[v.From:v.To]})
		}
	}
	return root
}

// module is the variables and locals of all the files, by their references. One with no default is nil.
type module map[string]*hcl.Value

func moduleOf(files []*loadedFile) module {
	m, set := module{}, module{}
	for _, f := range files {
		for _, source := range f.sources {
			switch block := source.block; {
			case block == nil:
			case block.Value != nil: // as in a .tfvars file
				set["var."+block.Name] = block.Value
			case block.Name == "variable":
				m["var."+block.Labels[0]] = kube.Or(block.Attribute("default"), hcl.Item{}).Value
			case block.Name == "locals":
				for _, local := range block.Body {
					m["local."+local.Name] = local.Value
				}
			}
		}
	}
	maps.Copy(m, set)
	return m
}

// evaluate gives a value that is not known the reason as its tag. Steps bounds the work, since locals can refer to one another.
func (m module) evaluate(v *hcl.Value, steps *int) *tree.Node {
	const longest = 1024 // of any argument that is read, with room to spare
	if !v.Plain {
		return &tree.Node{Tag: "is an expression that only Terraform can work out"}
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
			return &tree.Node{Tag: "needs " + part.Reference + ", which is not in the text"}
		case referred == nil:
			return &tree.Node{Tag: "needs " + part.Reference + ", which has no default"}
		case *steps < 0 || len(n.Text) > longest:
			return &tree.Node{Tag: "needs " + part.Reference + ", which goes round in a circle or grows too long"}
		}
		inner := m.evaluate(referred, steps)
		if !referred.Plain {
			inner.Tag = "needs " + part.Reference + ", which " + inner.Tag
		}
		if inner.Tag != "" || len(v.Parts) == 1 {
			return inner
		}
		n.Text += inner.Text
	}
	return n
}

func (m module) readWindow(block *hcl.Item) *Entry {
	arguments := tree.MapOf()
	for _, inner := range block.Body {
		if inner.Value != nil {
			arguments.Children = append(arguments.Children, m.evaluate(inner.Value, new(100)).As(inner.Name))
		}
	}
	if count := arguments.Get("count"); count != nil && count.Text == "0" {
		return &Entry{Kind: terraformWindow + " with count = 0"}
	}
	entry := readTerraformWindow(arguments, "", block.Labels[1], arguments.Get("id") != nil) // as terraform state show prints it
	known := strings.Fields("name schedule schedule_timezone schedule_offset start_date end_date duration cutoff enabled " +
		"allow_unassociated_targets description tags tags_all id region count for_each provider depends_on")
	for _, argument := range arguments.Children {
		switch closest := words.Closest(argument.Key, known); {
		case argument.Key == "for_each", argument.Key == "count" && argument.Text != "1":
			entry.Problems.Add(problem.Note, problem.Assumed, argument.Key, "%s says how many of this window there are. One is shown.", argument.Key)
		case closest == "":
			entry.Problems.Add(problem.Error, problem.UnknownField, argument.Key, "An argument named %q is not expected here.", argument.Key)
		case closest != argument.Key:
			entry.Problems.Add(problem.Error, problem.UnknownField, argument.Key, "An argument named %q is not expected here. Did you mean %q?", argument.Key, closest).
				Fix = &problem.Fix{Title: "Rename to " + closest, Rename: closest}
		case entry.Object != nil && terraformName(words.Capital(argument.Key)) != "name" && slices.Contains(terraformFields, argument.Key) &&
			slices.ContainsFunc(block.Attribute(argument.Key).Value.Parts, func(p hcl.Part) bool { return strings.HasPrefix(p.Reference, "var.") }):
			entry.Problems.Add(problem.Note, problem.Assumed, argument.Key, "%s is taken to be %s, from the variable's value in the text.", argument.Key, cmp.Or(argument.Text, "unset"))
		}
	}
	return entry
}

// hasReference reports whether a value written in the argument's place would cut it off from a variable.
func (it *Item) hasReference(path string) bool {
	written := it.Tree().Value(terraformName(path))
	return strings.Contains(written, "var.") || strings.Contains(written, "local.")
}

// mendHCL writes an argument's new name or value in its place.
func (it *Item) mendHCL(path string, fix *problem.Fix) (string, error) {
	n := it.Tree().Get(terraformName(path))
	switch {
	case n == nil:
		return "", errNotEditable
	case fix.Rename != "":
		return it.Source.replaced(tree.Edit{From: int(n.KeyAt), To: int(n.KeyAt) + len(n.Key), Insert: fix.Rename}), nil
	}
	if it.hasReference(path) {
		return "", errNotEditable
	}
	value := fix.Value.Text
	if strings.Trim(value, "0123456789") != "" {
		value = strconv.Quote(value)
	}
	return it.Source.replaced(tree.Edit{From: int(n.At), To: int(n.At) + len(n.Text), Insert: value}), nil
}
