package command

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var windowFlags = [...][2]string{
	{"--name", "Name"}, {"--schedule", "Schedule"}, {"--schedule-timezone", "ScheduleTimezone"}, {"--schedule-offset", "ScheduleOffset"},
	{"--start-date", "StartDate"}, {"--end-date", "EndDate"}, {"--duration", "Duration"}, {"--cutoff", "Cutoff"},
}

// ParseAWS converts a create-maintenance-window command into the fields of the API request. Each field has the position of its argument.
// It returns nil for any other aws command.
func ParseAWS(list []Word) (*tree.Node, *Error) {
	if !slices.ContainsFunc(list, func(w Word) bool { return w.Text == "create-maintenance-window" }) {
		if slices.ContainsFunc(list, func(w Word) bool { return w.Text == "update-maintenance-window" }) {
			return nil, unmodeled(list[0], "`update-maintenance-window` is not modeled, so this command has no effect. "+
				"Paste the `create-maintenance-window` command, or the JSON output of `get-maintenance-window`.")
		}
		return nil, nil
	}
	return parseWindow(list, 3)
}

// IsWindowFlag reports whether a word is one of the flags that define a maintenance window.
func IsWindowFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return strings.HasSuffix(name, "-unassociated-targets") || slices.ContainsFunc(windowFlags[:], func(f [2]string) bool { return f[0] == name })
}

// ParseWindowFlags is like ParseAWS, for flags that were pasted without their command.
func ParseWindowFlags(list []Word) (*tree.Node, *Error) { return parseWindow(list, 0) }

// parseWindow reads a window's flags. The command's own name is that many words long.
func parseWindow(list []Word, nameLength int) (*tree.Node, *Error) {
	valued := strings.Fields("--description --client-token --tags --cli-input-json --region --profile --output --query --endpoint-url --color --ca-bundle")
	for _, f := range windowFlags {
		valued = append(valued, f[0])
	}
	a, err := sortArguments(withoutTagList(list), valued)
	if err != nil {
		return nil, err
	}
	if err := a.only(append(valued, strings.Fields("--allow-unassociated-targets --no-allow-unassociated-targets --no-cli-pager --debug --no-verify-ssl")...)); err != nil {
		return nil, err
	}
	if len(a.positional) > nameLength {
		return nil, errorAt(a.positional[nameLength],
			"The argument %s isn't expected here. Put quotes around a value that contains spaces, and end each continued line with `\\`.", words.Code(a.positional[nameLength].Text))
	}
	request, err := inputJSON(a)
	for _, f := range windowFlags {
		if value, found := a.get(f[0]); found {
			field := &tree.Node{Kind: tree.String, Text: value.Text, At: int32(value.From), KeyAt: int32(value.From)}
			request = request.With(f[1], field)
		}
	}
	return request, err
}

// withoutTagList drops all values of --tags except the first, so that they are not mistaken for positional arguments.
func withoutTagList(list []Word) []Word {
	inTags := 0
	return slices.DeleteFunc(slices.Clone(list), func(w Word) bool {
		if strings.HasPrefix(w.Text, "--") {
			inTags = 0
		}
		if inTags > 0 || w.Text == "--tags" {
			inTags++
		}
		return inTags > 2
	})
}

func inputJSON(a arguments) (*tree.Node, *Error) {
	input, found := a.get("--cli-input-json")
	if !found {
		return tree.MapOf(), nil
	}
	given, err := tree.ParseJSON(input.Text)
	if err != nil || !given.Is(tree.Map) {
		return nil, errorAt(input, "`--cli-input-json` must be an inline JSON object, because kubewhen can't read your files. Paste the file's contents instead.")
	}
	for _, member := range given.Children {
		member.At, member.KeyAt, member.Style = int32(input.From), int32(input.From), tree.Aliased
	}
	given.Style = tree.Plain
	return given, nil
}

// WindowFlags is the reverse of ParseWindowFlags.
func WindowFlags(fields *tree.Node) string {
	var flags []string
	for _, f := range windowFlags {
		if value := fields.Get(f[1]); value != nil {
			flags = append(flags, f[0], tree.Quote(value.Text))
		}
	}
	return strings.Join(flags, " ") + "\n"
}
