package session

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// changePool lets "pool NAME" scale up or replace its failed nodes. For "all", it declares a pool that contains every worker.
func (a use) changePool() error {
	run := a.shown.Run
	name, place, most := "workers", result.None, 0
	var fields []*tree.Node
	pools := run.Pools()
	if i := slices.IndexFunc(pools, func(p result.Pool) bool { return "pool "+p.Name() == a.argument }); i >= 0 {
		name, place, most = pools[i].Name(), pools[i].Declared(), pools[i].Max()
	} else {
		fields = append(fields, tree.Str("!node-role.kubernetes.io/control-plane").As("selector"))
	}
	field, value := "max", tree.Int(int64(min(2*max(most, run.Settled().Nodes().Len()), manifest.MaxNodes)))
	if a.value == "repair" {
		field, value = "replaceAfter", tree.Str("10m")
		if most > 0 { // An inferred pool that can scale up must still be able to once it is declared.
			fields = append(fields, tree.Int(int64(most)).As("max"))
		}
	}
	a.tell("Set %s on the node pool %s in the Scenario.", words.Code(field+": "+value.Text), words.Code(name))
	if place != result.None {
		return a.changeScenario(edit.Set(tree.Index("spec.nodePools", place)+"."+field, value))
	}
	declared := tree.MapOf(slices.Concat([]*tree.Node{tree.Str(name).As("name")}, fields, []*tree.Node{value.As(field)})...)
	return a.changeScenario(edit.Insert("spec.nodePools", declared.Inline(), false))
}

// changeUpgrade changes one setting of an upgrade. The argument is the event's index, followed by the platform, the field or the value.
func (a use) changeUpgrade(does action.Action) error {
	number, word, _ := strings.Cut(a.argument, " ")
	index, err := strconv.Atoi(number)
	if events := a.latest.Run.Spec().Events; err != nil || index < 0 || index >= len(events) || events[index].Upgrade == nil {
		return errors.New("that upgrade is no longer in your YAML")
	}
	path, text := tree.Index("spec.events", index)+".", strings.TrimSpace(a.value)
	switch {
	case does == action.UpgradeForce:
		return a.changeScenario(edit.Set(path+"force", tree.Boolean(word == "true")))
	case does == action.UpgradeLike:
		return a.changeScenario(edit.Set(path+"like", tree.Str(word)))
	case text == "":
		return a.unset(path + word)
	}
	value := tree.Str(text)
	if strings.HasPrefix(word, "max") {
		count, err := strconv.ParseUint(strings.TrimSuffix(text, "%"), 10, 31)
		if err != nil {
			return errors.New("enter a number such as `2`, or a percentage such as `25%`")
		}
		if !strings.HasSuffix(text, "%") {
			value = tree.Int(int64(count))
		}
	} else if _, err := kube.ParseDuration(text); err != nil {
		return err
	}
	return a.changeScenario(edit.Set(path+word, value))
}

// unset removes a field so that its default applies. It isn't an error if the field is already absent.
func (a use) unset(path string) error {
	err := a.changeScenario(edit.Remove(path))
	if errors.Is(err, tree.ErrShape) {
		return nil
	}
	return err
}
