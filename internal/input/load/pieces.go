package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/aws"
	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/crontab"
	"github.com/kubewhen/kubewhen/internal/input/explain"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/paste"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/input/repair"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/input/terraform"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/hcl"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// parsed is the result of parsing one piece. It is cached, so it doesn't depend on the piece's position in the file.
type parsed struct {
	manifest.Reading
	messages         []explain.Found
	clock            printed.Clock // what a description shows about when it was printed
	namesJobLabels   bool
	needsMoreRepairs bool           // The piece still has an error after its fault's edit.
	block            *hcl.Item      // a Terraform block that is a window, or that may supply a value to one
	document         *tree.Document // cached after the first time that a field is located in it
}

func parsedOf(source *manifest.Source) *parsed { return source.Parser.(*parsed) }

func failed(f *manifest.Fault) *parsed { return &parsed{Reading: manifest.Reading{Fault: f}} }

func gave(entries ...*manifest.Entry) *parsed {
	return &parsed{Reading: manifest.Reading{Entries: entries}}
}

// Document implements manifest.Parser.
func (p *parsed) Document(c manifest.Content) tree.Document {
	if p.document == nil {
		document, _ := parse(c)
		p.document = &document
	}
	return *p.document
}

// read parses a piece. If that fails, it looks for the underlying cause, which is more useful than the parser's error.
func read(c manifest.Content) *parsed { return readWithin(c, "") }

// readWithin is like read, but its repairs take the names in the surrounding text into account. Its result therefore can't be cached.
func readWithin(c manifest.Content, surrounding string) *parsed {
	p := readAsWritten(c)
	if event := readEvent(c, p); event != nil {
		return event
	}
	if (c.IsData() || c.Form == manifest.CommandLine) && !slices.ContainsFunc(p.Entries, func(e *manifest.Entry) bool { return e.Object != nil || e.HoldsData() }) {
		// It may be an Event, or the conditions of a pod.
		p.messages = explain.Find(c.Text, explain.Subject{})
		if p.messages != nil && p.FirstError() != nil && !strings.Contains(c.Text, "apiVersion") {
			p = &parsed{messages: p.messages}
		}
	}
	repairable := c.IsData() || c.IsFlags() || c.Form == manifest.ScheduleLine
	if first := p.FirstError(); repairable && first != nil && (p.Fault == nil || p.Fault.Code != problem.Limit) || c.Form == manifest.YAML && repair.IsEscaped(c) {
		if cause := repair.Diagnose(c, &p.Reading, func(trial manifest.Content) *manifest.Reading { return &readAsWritten(trial).Reading }, surrounding); cause != nil {
			p = failed(cause)
			p.needsMoreRepairs = cause.Repairs && cause.Edit.To == len(c.Text) && slices.ContainsFunc(paste.Split(cause.Edit.Apply(c.Text)), isRejected)
		}
	}
	p.namesJobLabels = strings.Contains(c.Text, "job-name") || strings.Contains(c.Text, "controller-uid")
	return p
}

func readAsWritten(c manifest.Content) *parsed {
	switch c.Form {
	case manifest.YAML, manifest.YAMLItem, manifest.JSON, manifest.Echoed, manifest.Creation:
		return readData(c)
	case manifest.WindowFlags:
		return readWindowFlags(c)
	case manifest.GateFlag:
		return readGateFlag(c.Text)
	case manifest.CommandLine:
		return readCommand(c)
	case manifest.ScheduleLine:
		return gave(crontab.ReadLine(c.Text, c.Zone))
	case manifest.CommentedZone:
		return failed(crontab.ReadCommentedZone(c))
	case manifest.HCL:
		reading, block := terraform.ReadBlock(c.Text)
		return &parsed{Reading: reading, block: block}
	case manifest.Description, manifest.Table:
		return readPrinted(c)
	case manifest.Diff:
		return readDiff(c.Text)
	case manifest.Prose:
	}
	return readProse(c.Text)
}

func readData(c manifest.Content) *parsed {
	document, fault := parse(c)
	switch root := document.Root; {
	case fault != nil || root == nil:
		return failed(fault)
	case strings.HasSuffix(root.Value("kind"), "List") && root.Get("items").Is(tree.List) && len(root.Get("items").Children) == 0:
		fault = manifest.NewFault(problem.NotRead, 0, len(c.Text), "This list is empty because `kubectl` found no objects. Add `-A` to list all namespaces.")
		fault.Severity = problem.Note
		return failed(fault)
	}
	return gave(readTree(document.Root, "", c.Inherited)...)
}

func readCommand(c manifest.Content) *parsed {
	switch document, fault := parse(c); {
	case fault != nil:
		return failed(fault)
	case document.Root != nil:
		return gave(aws.ReadWindow(document.Root, "", nil))
	}
	kubectl, err := shell.ParseScripted(c.Text)
	if err != nil && err.Word.Text == "edit" && strings.Contains(c.Text, " nodes.config") { // OpenShift's manual sets the latency profile this way.
		profile := manifest.FindKind(kube.OpenShiftConfig, "Node").SampleText()
		return failed(shell.CommandFault(err).MendedBy("Add the object that it edits", tree.Edit{From: len(c.Text), To: len(c.Text), Insert: "\n---\n" + profile + "---"}))
	}
	if kubectl == nil {
		return failed(shell.CommandFault(err))
	}
	return gave(&manifest.Entry{Object: &manifest.Command{Kubectl: kubectl, Text: c.Text}, Kind: "Command"})
}

// parse returns the piece's tree. Commands have no tree, except for aws commands.
func parse(c manifest.Content) (tree.Document, *manifest.Fault) {
	if c.IsData() {
		return c.ParseData()
	}
	document := tree.Document{Text: c.Text}
	if fault := manifest.CheckSize(c.Text); fault != nil {
		return document, fault
	}
	switch c.Form {
	case manifest.Description, manifest.Table:
		document.Root = tree.ListOf(printedReading(c).Objects...)
	case manifest.Echoed:
		return parseEchoed(document)
	case manifest.Creation:
		kubectl, _ := shell.ParseKubectl(c.Text) // The splitter has already checked the command.
		document.Root = kubectl.Manifest
	case manifest.WindowFlags:
		list, _, err := command.Split(c.Text)
		if err == nil {
			document.Root, err = command.ParseWindowFlags(list)
		}
		return document, shell.CommandFault(err)
	case manifest.HCL:
		document.Root = terraform.ArgumentsOf(c.Text)
	case manifest.CommandLine:
		list, _, err := command.Split(c.Text)
		if err == nil && len(list) > 0 && shell.IsAWS(list[0].Text) {
			document.Root, err = command.ParseAWS(list)
		}
		return document, shell.CommandFault(err)
	case manifest.YAML, manifest.YAMLItem, manifest.JSON, manifest.ScheduleLine, manifest.GateFlag, manifest.Diff, manifest.CommentedZone, manifest.Prose:
	}
	return document, nil
}

func parseEchoed(document tree.Document) (tree.Document, *manifest.Fault) {
	list, _, _ := command.Split(document.Text)
	echoed, _ := shell.EchoedManifest(list)
	document.Root = tree.ListOf()
	var firstError *tree.Error
	for part := range strings.SplitSeq(echoed, "\n---") {
		root, err := tree.ParseYAML(part)
		firstError = cmp.Or(firstError, err)
		if root != nil {
			document.Root.Children = append(document.Root.Children, root)
		}
	}
	fault := manifest.SyntaxFault(document, firstError)
	if fault != nil && fault.Syntax != nil {
		fault.Message += " Fix the manifest that this command pipes into `kubectl`."
	}
	return document, fault
}

// readTree finds the objects in a document. The document may be one object, a list, or a source of AWS maintenance windows.
func readTree(n *tree.Node, path string, inherited manifest.Inherited) (entries []*manifest.Entry) {
	kind := n.Value("kind")
	items, itemsPath := n, path
	if listed, isList := manifest.ListContext(n.Value("apiVersion"), kind, inherited.Namespace); isList && n.Get("items") != nil {
		items, itemsPath, inherited = n.Get("items"), tree.Join(path, "items"), listed
	}
	switch {
	case items.Kind == tree.Null:
	case items.Kind == tree.List:
		for i, item := range items.Children {
			entries = append(entries, readTree(item, tree.Index(itemsPath, i), inherited)...)
		}
	case kind == "" && terraform.IsJSON(n):
		return terraform.ReadJSON(n, path)
	case kind == "" && inherited.Kind == "" && aws.Recognizes(n):
		return aws.Read(n, path)
	default:
		return []*manifest.Entry{readAnyObject(n, path, inherited)}
	}
	return entries
}
