package command

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// unreadFlags control how kubectl connects and prints. They don't affect the results, and may contain a secret.
var unreadFlags = strings.Fields(connectionFlags + globalSwitches + printFlags + " --field-manager --env")

// Stripped rewrites the command from its original text, with only the arguments that the engine reads.
// It leaves out pipes, redirections and comments. The given patch replaces the command's own patch.
func (k *Kubectl) Stripped(text string, patch *tree.Node) string {
	list, _, _ := Split(text)
	written := func(w Word) string { return text[w.From:w.To] }
	kept := []string{written(list[0])}
	if k.Targets == nil { // Shell builtins take at most one operand.
		if len(list) > 1 {
			kept = append(kept, written(list[1]))
		}
		return strings.Join(kept, " ")
	}
	a, _ := sortArguments(list[1:], valuedFlags)
	patchFlag, trailer := "--patch", []Word(nil)
	if generator, length := creatorOf(list); generator != nil {
		a, trailer, _ = generator.sort(list)
		patchFlag, a.positional, trailer = "--overrides", a.positional[:length+1], slices.Concat(a.positional[length+1:], trailer)
	}
	for _, word := range a.positional {
		if key, value, _ := strings.Cut(word.Text, "="); k.Verb == Annotate && value != "" && !(kube.Annotations{}).Keeps(key) {
			kept = append(kept, key+"="+kube.Hidden)
		} else {
			kept = append(kept, written(word))
		}
	}
	for _, f := range a.flags {
		switch {
		case slices.Contains(unreadFlags, f.name), f.name == "-p", f.name == patchFlag:
		case f.name == "--annotations" && !(kube.Annotations{}).Keeps(strings.Split(f.value.Text, "=")[0]):
		case f.value.From == f.word.From:
			kept = append(kept, written(f.word))
		default:
			kept = append(kept, written(f.word), written(f.value))
		}
	}
	if patch != nil {
		kept = append(kept, patchFlag+"="+words.Shell(patch.JSON()))
	}
	if len(trailer) > 0 {
		var sleep kube.Sleep // This keeps the container's command only if it is a plain sleep.
		_ = sleep.Decode(listOf(trailer))
		kept = append(kept, "--")
		for _, word := range sleep {
			kept = append(kept, tree.Quote(word))
		}
	}
	return strings.Join(kept, " ")
}
