package nodes

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// form draws a form that submits its fields as one JSON object. The shell keeps what the user has typed as long as the form's id doesn't change.
func (np *Pane) form(does action.Action, id, label string, parts ...any) ui.Node {
	return ui.El("form", ui.Act(does, np.Target), ui.Attrs("id", strings.ReplaceAll(does.String()+" "+np.Target+" "+id, " ", "_"), "aria-label", label),
		ui.El("fieldset.controls", parts, np.LockedBy("spec.events")))
}

func textField(name, label, value, example string, more ...ui.Node) ui.Node {
	return ui.El("label", label, ui.El("input.text", more,
		ui.Attrs("name", name, "value", value, "placeholder", example, "autocomplete", "off", "autocapitalize", "off", "spellcheck", "false")))
}

func choiceField(name, label, chosen string, choices ...string) ui.Node {
	options := make([]ui.Node, len(choices))
	for i, choice := range choices {
		options[i] = ui.Option(choice, choice, choice == chosen)
	}
	return ui.El("label", label, ui.El("select", ui.Attrs("name", name), options))
}

func submit(verb, label string) ui.Node {
	return ui.El("button.button.small", ui.Attrs("type", "submit", "name", "verb", "value", verb), label)
}

// taints draws a form for each taint, and one to add a taint. Taints that Kubernetes sets from the node's conditions are read-only.
func (np *Pane) taints(present []kube.Taint) ui.Node {
	fields := func(taint kube.Taint) ui.Node {
		return ui.Group{textField("key", "Key", taint.Key, "dedicated"), textField("value", "Value", taint.Value, ""),
			choiceField("effect", "Effect", taint.Effect, kube.NoExecute, kube.NoSchedule, kube.PreferNoSchedule)}
	}
	var forms []ui.Node
	own := 0
	for _, taint := range present {
		if managed := strings.HasPrefix(taint.Key, "node.kubernetes.io/") && !strings.HasSuffix(taint.Key, "/out-of-service"); managed || !np.Editable {
			forms = append(forms, ui.El("p.taint", taint.String()))
			continue
		}
		own++
		forms = append(forms, np.form(action.Taint, taint.String(), "Taint "+taint.String(),
			ui.El("input", ui.Attrs("type", "hidden", "name", "was", "value", taint.Key+":"+taint.Effect)), fields(taint),
			submit("set", "Update"), submit("remove", "Remove")))
	}
	if np.Editable {
		// The form's id includes the number of taints, so the form is cleared after a taint is added.
		forms = append(forms, np.form(action.Taint, words.Number(own), "New taint", fields(kube.Taint{}), submit("set", "Add taint")))
	}
	return ui.When(forms != nil, ui.Group{ui.El("h3", "Taints"), ui.Group(forms)})
}

func (np *Pane) shortage() ui.Node {
	return np.form(action.Shortage, "", "Node pressure", choiceField("resource", "Resource", "", "memory", "disk"),
		textField("short", "Shortfall", "1Gi", ""), submit("", "Simulate pressure"))
}
