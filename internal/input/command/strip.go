package command

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// unreadFlags say how to reach the cluster, or how to print. They change no result, and may hold a secret.
var unreadFlags = strings.Fields(connectionFlags + globalSwitches + printFlags + " --field-manager")

// Stripped writes the command again from the text that it was read from, with only the words that the engine reads.
// Pipes, redirections and comments are left out. The patch given takes the place of the command's own.
func (k *Kubectl) Stripped(text string, patch *tree.Node) string {
	list, _, _ := Split(text)
	written := func(w Word) string { return text[w.From:w.To] }
	kept := []string{written(list[0])}
	if k.Targets == nil { // The shell's own commands take one operand at most.
		if len(list) > 1 {
			kept = append(kept, written(list[1]))
		}
		return strings.Join(kept, " ")
	}
	a, _ := sortArguments(list[1:], valuedFlags)
	for _, word := range a.positional {
		if key, value, _ := strings.Cut(word.Text, "="); k.Verb == Annotate && value != "" && !(kube.Annotations{}).Keeps(key) {
			kept = append(kept, key+"="+kube.Hidden)
		} else {
			kept = append(kept, written(word))
		}
	}
	for _, f := range a.flags {
		switch {
		case slices.Contains(unreadFlags, f.name), f.name == "-p", f.name == "--patch":
		case f.value.From == f.word.From:
			kept = append(kept, written(f.word))
		default:
			kept = append(kept, written(f.word), written(f.value))
		}
	}
	if patch != nil {
		kept = append(kept, "--patch='"+strings.ReplaceAll(patch.JSON(), "'", `'\''`)+"'")
	}
	return strings.Join(kept, " ")
}
