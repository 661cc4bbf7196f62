package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (k *Kubectl) readTaint(word Word) (fault string) {
	spec, remove := strings.CutSuffix(word.Text, "-")
	key, effect, hasEffect := strings.Cut(spec, ":")
	var value string
	if hasEffect {
		key, value, _ = strings.Cut(key, "=")
	}
	if effects := []string{kube.NoSchedule, kube.PreferNoSchedule, kube.NoExecute}; !slices.Contains(effects, effect) && (!remove || hasEffect) {
		return fmt.Sprintf("The effect must be %s.", words.Or(words.Codes(effects)))
	}
	if taint := (kube.Taint{Key: key, Value: value, Effect: effect}); remove {
		k.RemoveTaints = append(k.RemoveTaints, taint)
	} else if slices.ContainsFunc(k.AddTaints, func(t kube.Taint) bool { return t.Key == key && t.Effect == effect }) {
		return "duplicated taints with the same key and effect"
	} else {
		k.AddTaints = append(k.AddTaints, taint)
	}
	return kube.QualifiedNameFault(key) + kube.LabelValueFault(value)
}

// readPair reads key=value, which sets a key, or key-, which removes it.
func (k *Kubectl) readPair(word Word) (key, value, fault string) {
	key, value, add := strings.Cut(word.Text, "=")
	if add {
		k.Add = k.Add.With(key, value)
		return key, value, ""
	}
	key, remove := strings.CutSuffix(word.Text, "-")
	if !remove {
		return "", "", "Write `key=value` to set a key, or `key-` to remove it."
	}
	k.Remove = append(k.Remove, key)
	return key, "", ""
}

func (k *Kubectl) readLabel(word Word) (fault string) {
	key, value, fault := k.readPair(word)
	return cmp.Or(fault, kube.QualifiedNameFault(key), kube.LabelValueFault(value))
}

func (k *Kubectl) readAnnotation(word Word) (fault string) {
	key, _, fault := k.readPair(word)
	return cmp.Or(fault, kube.QualifiedNameFault(key))
}

func (k *Kubectl) readImage(word Word) (fault string) {
	if _, image, _ := k.readPair(word); image == "" {
		return "Write `container=image`, or `*=image` for all containers."
	}
	return ""
}

func (k *Kubectl) readPatch(a arguments) *Error {
	text, found := a.get("-p", "--patch")
	if !found {
		return errorAt(a.verb, "must specify --patch or -p containing the contents of the patch")
	}
	patch, err := tree.ParseYAML(text.Text)
	if err != nil || patch == nil {
		return errorAt(text, "The patch is not valid JSON or YAML. Put it in single quotes, as in `'{\"spec\":{\"suspend\":true}}'`.")
	}
	k.Patch, k.PatchType = patch, "strategic"
	if patchType, found := a.get("--type"); found {
		k.PatchType = patchType.Text
		if !slices.Contains([]string{"json", "merge", "strategic"}, k.PatchType) {
			return errorAt(patchType, "--type must be one of [json merge strategic], not %q", k.PatchType)
		}
	}
	if patch.Is(tree.List) != (k.PatchType == "json") || patch.Kind < tree.Map {
		return errorAt(text, "This patch has the wrong format. Write an object, or use `--type=json` with a list of operations.")
	}
	return nil
}
