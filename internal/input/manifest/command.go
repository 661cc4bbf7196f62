package manifest

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Command is a kubectl command, or a shell builtin that affects timing, such as sleep.
type Command struct {
	kube.Header
	*command.Kubectl
	Text string
}

// Title returns a short form of the command in code type, for use in a sentence. It omits flags and values, which may be secret.
func (c *Command) Title() string {
	if c.Targets == nil {
		return words.Code(strings.Fields(c.Text)[0])
	}
	title, first := string(c.Verb)+" "+strings.ToLower(c.Targets[0].Kind), c.Targets[0].Names
	if len(first) > 0 {
		title += "/" + first[0]
	}
	return words.Code(title)
}

// Line is a command in its script.
type Line struct {
	*Command
	Item       *Item // This is nil for a command in a Scenario.
	Joint      command.Joint
	Background bool
}

// Gates is a --feature-gates flag that sets the one gate that is modeled.
type Gates struct {
	kube.Header
	Comparisons bool
}

// GatesID finds the Gates in an Input.
const GatesID = "FeatureGates"

// Text writes the flag.
func (g *Gates) Text() string {
	return "--feature-gates=" + scenario.Gate + "=" + strconv.FormatBool(g.Comparisons) + "\n"
}
