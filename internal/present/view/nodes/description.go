package nodes

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// description draws the form that sets the platform. Unless the input gives the nodes in another way, it also sets their type, count and zones.
func (np *Pane) description() ui.Node {
	if !np.Editable || np.InLesson() {
		return nil
	}
	run, spec := np.Run, np.Run.Spec()
	automatic := "Detect"
	if spec.Platform == "" && run.Platform() != platform.None {
		automatic += " (" + run.Platform().Title + ")"
	}
	options := []ui.Node{ui.Option("", automatic, spec.Platform == "")}
	for _, p := range platform.Choices {
		options = append(options, ui.Option(p.Name, p.Title, p.Name == spec.Platform))
	}
	fields, state := ui.Group{ui.El("label", "Platform", ui.El("select", ui.Attrs("name", "platform"), options))}, spec.Platform
	if at := spec.FirstDescribed(); at >= 0 || run.OnSampleNodes() {
		var pool platform.Pool
		count := ""
		if at >= 0 {
			pool = spec.NodePools[at].Description(nil)
			count = strconv.Itoa(pool.Count)
		}
		zones := strings.Join(pool.Zones, ", ")
		fields = append(fields, textField("instanceType", "Instance type", pool.Machine.Type, "m6i.xlarge"),
			textField("count", "Nodes", count, "", ui.Attrs("inputmode", "numeric", "size", "4")), textField("zones", "Zones", zones, "a, b, c"))
		state = words.Join(" ", state, pool.Machine.Type, count, zones)
	}
	// The form's id includes its values, so the form follows an edit of the YAML.
	return ui.El("form.describe", ui.Act(action.Describe, ""), ui.Attrs("id", strings.ReplaceAll("describe "+state, " ", "_"), "aria-label", "Describe the nodes"),
		ui.El("fieldset.controls", fields, submit("", "Apply")))
}
