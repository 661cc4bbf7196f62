package manifest

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/kube"
)

// Command is a kubectl line, or one of the shell's that bears on time.
type Command struct {
	kube.Header
	*command.Kubectl
	Text string
}

// Title names it in a sentence, with none of its values.
func (c *Command) Title() string {
	if c.Targets == nil {
		return strconv.Quote(strings.Fields(c.Text)[0])
	}
	title, first := string(c.Verb)+" "+strings.ToLower(c.Targets[0].Kind), c.Targets[0].Names
	if len(first) > 0 {
		title += "/" + first[0]
	}
	return strconv.Quote(title)
}

// Line is a command in its script.
type Line struct {
	*Command
	Item       *Item // nil in a Scenario
	Joint      command.Joint
	Background bool
}
