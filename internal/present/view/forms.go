package view

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// form sends its fields as one JSON object. The shell leaves what is typed in it alone for as long as its id stays.
func (t *targetPane) form(action, id, label string, parts ...any) node {
	return el("form", act(action, t.target), attrs("id", strings.ReplaceAll(action+" "+t.target+" "+id, " ", "_"), "aria-label", label),
		el("fieldset.controls", parts, t.lockedBy("spec.events")))
}

func textField(name, label, value, example string) node {
	return el("label", label, el("input.text", attrs("name", name, "value", value, "placeholder", example, "autocomplete", "off", "autocapitalize", "off", "spellcheck", "false")))
}

func choiceField(name, label, chosen string, choices ...string) node {
	options := make([]node, len(choices))
	for i, choice := range choices {
		options[i] = option(choice, choice, choice == chosen)
	}
	return el("label", label, el("select", attrs("name", name), options))
}

func submit(verb, label string) node {
	return el("button.button.small", attrs("type", "submit", "name", "verb", "value", verb), label)
}

// taints has a form for each taint, and one for a new one. Those that follow a node's condition are not the reader's to set.
func (t *targetPane) taints(present []kube.Taint) node {
	fields := func(taint kube.Taint) node {
		return group{textField("key", "Key", taint.Key, "dedicated"), textField("value", "Value", taint.Value, ""),
			choiceField("effect", "Effect", taint.Effect, kube.NoExecute, kube.NoSchedule, kube.PreferNoSchedule)}
	}
	var forms []node
	own := 0
	for _, taint := range present {
		if managed := strings.HasPrefix(taint.Key, "node.kubernetes.io/") && !strings.HasSuffix(taint.Key, "/out-of-service"); managed || !t.editable {
			forms = append(forms, el("p.taint", taint.String()))
			continue
		}
		own++
		forms = append(forms, t.form("taint", taint.String(), "The taint "+taint.String(),
			el("input", attrs("type", "hidden", "name", "was", "value", taint.Key+":"+taint.Effect)), fields(taint), submit("set", "Change"), submit("remove", "Remove")))
	}
	if t.editable {
		// Its id changes with their number, so that it is empty again once its taint has been added.
		forms = append(forms, t.form("taint", words.Number(own), "A new taint", fields(kube.Taint{}), submit("set", "Add the taint")))
	}
	return when(forms != nil, group{el("h3", "Taints"), group(forms)})
}

func (t *targetPane) shortage() node {
	return t.form("shortage", "", "A shortage", choiceField("resource", "Short of", "", "memory", "disk"), textField("short", "by", "1Gi", ""), submit("", "Run short"))
}
