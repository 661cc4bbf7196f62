package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// parsed is what one piece gave.
type parsed struct {
	entries        []*Entry
	fault          *fault
	messages       []explain.Found
	namesJobLabels bool
	block          *hcl.Item      // of Terraform's, if it is a window or may give one a value
	document       *tree.Document // kept once something has been located in it
}

// fault is a problem with a piece's text, as opposed to one with an object.
type fault struct {
	problem.Problem
	from, to int
	mend     *tree.Edit
	syntax   *tree.Error // the parser's own error, if that is what this is
}

func newFault(code problem.Code, from, to int, message string) *fault {
	return &fault{Problem: problem.Problem{Severity: problem.Error, Code: code, Message: message}, from: from, to: to}
}

func (f *fault) mendedBy(title string, edit tree.Edit) *fault {
	f.Fix, f.mend = &problem.Fix{Title: title}, &edit
	return f
}

// Expression is a bare Kubernetes schedule.
type Expression struct {
	kube.Header
	Text string
	Name string // of a crontab's program
}

// read parses a piece. If that goes wrong, it looks for a cause that is more use than the symptom.
func (c content) read() *parsed {
	p := c.readAsWritten()
	if (c.isData() || c.form == commandLine) && !slices.ContainsFunc(p.entries, func(e *Entry) bool { return e.Object != nil || e.holdsData() }) {
		// It may be an Event, or the conditions of a pod.
		p.messages = explain.Find(c.text, explain.Subject{})
		if p.messages != nil && p.firstError() != "" && !strings.Contains(c.text, "apiVersion") {
			p = &parsed{messages: p.messages}
		}
	}
	if (p.firstError() != "" && c.form <= expression && (p.fault == nil || p.fault.Code != problem.Limit)) || c.form == yamlText && c.isEscaped() {
		if cause := c.diagnose(p); cause != nil {
			p = &parsed{fault: cause}
		}
	}
	p.namesJobLabels = strings.Contains(c.text, "job-name") || strings.Contains(c.text, "controller-uid")
	return p
}

func (p *parsed) firstError() string {
	if p.fault != nil && p.fault.Severity == problem.Error {
		return p.fault.Message
	}
	for _, entry := range p.entries {
		if first := entry.Problems.FirstError(); first != nil {
			return first.Message
		}
	}
	return ""
}

func (c content) readAsWritten() *parsed {
	switch c.form {
	case expression:
		return &parsed{entries: []*Entry{readCrontabLine(c.text, c.zone)}}
	case hclText:
		return readHCL(c.text)
	case description, table:
		return c.readPrinted()
	case diff:
		return readDiff(c.text)
	case commentedZone:
		return c.readCommentedZone()
	case chatter:
		return readChatter(c.text)
	case yamlText, yamlItem, jsonText, commandLine, echoed:
	}
	document, fault := c.parse()
	switch {
	case fault != nil:
		return &parsed{fault: fault}
	case strings.HasSuffix(document.Root.Value("kind"), "List") && document.Root.Get("items").Is(tree.List) && len(document.Root.Get("items").Children) == 0:
		fault = newFault(problem.NotRead, 0, len(c.text), "This list is empty: kubectl found nothing. For every namespace, add -A.")
		fault.Severity = problem.Note
		return &parsed{fault: fault}
	case document.Root != nil && c.form == commandLine:
		return &parsed{entries: []*Entry{readWindow(document.Root, "", nil)}}
	case document.Root != nil:
		return &parsed{entries: readTree(document.Root, "", c.context)}
	case c.form != commandLine:
		return &parsed{}
	}
	kubectl, err := parseKubectl(c.text)
	if kubectl == nil {
		return &parsed{fault: commandFault(err)}
	}
	return &parsed{entries: []*Entry{{Object: &Command{Kubectl: kubectl, Text: c.text}, Kind: "Command"}}}
}

// parse gives the piece's tree. Of commands, only aws has one.
func (c content) parse() (tree.Document, *fault) {
	document := tree.Document{Text: c.text}
	if tooManyValues(c.text) {
		return document, newFault(problem.Limit, 0, 0, "This document has more than "+words.Number(maxValues)+" values, which is the limit. Split it into several.")
	}
	var err *tree.Error
	switch c.form {
	case expression, diff, commentedZone, chatter:
	case description, table:
		document.Root = tree.ListOf(c.reading().Objects...)
	case echoed:
		list, _, _ := command.Split(c.text)
		manifest, _ := echoedManifest(list)
		document.Root = tree.ListOf()
		for part := range strings.SplitSeq(manifest, "\n---") {
			root, refusal := tree.ParseYAML(part)
			err = cmp.Or(err, refusal)
			if root != nil {
				document.Root.Children = append(document.Root.Children, root)
			}
		}
	case hclText:
		document.Root = argumentsOf(c.text)
	case commandLine:
		list, _, err := command.Split(c.text)
		if err == nil && len(list) > 0 && isAWS(list[0].Text) {
			document.Root, err = command.ParseAWS(list)
		}
		return document, commandFault(err)
	case jsonText:
		document.JSON = true
		document.Root, err = tree.ParseJSON(c.text)
		if err != nil && err.Kind != tree.OverLimit && len(c.text) < maxValues {
			if lax, _ := tree.ParseYAML(c.text); lax != nil {
				document.Root, err = lax, nil
			}
		}
	default:
		document.Root, err = tree.ParseYAML(c.text)
	}
	if err == nil {
		return document, nil
	}
	if err.Kind == tree.OverLimit {
		return document, newFault(problem.Limit, err.At, err.At+1, words.Capital(err.Message)+".")
	}
	f := newFault(problem.Syntax, err.At, document.LineEnd(err.At), err.Message)
	f.syntax = err
	return document, f
}

// tooManyValues goes by punctuation, since a parser would run out of memory before it had counted them.
func tooManyValues(text string) bool {
	count := 0
	for _, sign := range []string{",", ":", "- ", "-\n", "-\r", "?", "[", "{"} {
		if len(text) > maxValues {
			count += strings.Count(text, sign)
		}
	}
	return count > maxValues
}

func commandFault(err *command.Error) *fault {
	if err == nil {
		return nil
	}
	f := newFault(problem.Command, err.Word.From, err.Word.To, err.Message)
	if err.Limit {
		f.Code = problem.Limit
	} else if err.Soft {
		f.Severity, f.Code = problem.Warning, problem.NotModelled
	}
	return f
}

// readTree finds the objects in a document: itself, the items of a list, or AWS's windows.
func readTree(n *tree.Node, path string, inherited context) (entries []*Entry) {
	kind := n.Value("kind")
	items, itemsPath := n, path
	if listed, isList := listContext(n.Value("apiVersion"), kind, inherited.namespace); isList && n.Get("items") != nil {
		items, itemsPath, inherited = n.Get("items"), tree.Join(path, "items"), listed
	}
	switch {
	case items.Kind == tree.Null:
	case items.Kind == tree.List:
		for i, item := range items.Children {
			entries = append(entries, readTree(item, tree.Index(itemsPath, i), inherited)...)
		}
	case kind == "" && isTerraformJSON(n):
		return readTerraformJSON(n, path)
	case kind == "" && inherited.kind == "" && looksLikeAWS(n):
		return readAWS(n, path)
	default:
		return []*Entry{readObject(n, path, inherited)}
	}
	return entries
}
