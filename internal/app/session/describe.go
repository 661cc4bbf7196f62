package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// describeNodes sets the Scenario's platform, and the nodes of its first described pool. Empty fields remove that pool.
// A new pool is named so that its nodes have the names of the sample nodes, which the Scenario's events may use.
func (a use) describeNodes() error {
	fields, spec := a.form(), scenario.Spec{}
	if item := a.edited().Scenario; item != nil {
		spec = item.Object.(*manifest.Scenario).Spec
	}
	var changes []edit.Change
	if fields["platform"] != "" {
		changes = append(changes, edit.Set("spec.platform", tree.Str(fields["platform"])))
	} else if spec.Platform != "" {
		changes = append(changes, edit.Remove("spec.platform"))
	}
	at := spec.FirstDescribed()
	if at < 0 && len(spec.NodePools) > 0 { // The form has these fields only for sample nodes, so the pool selects nodes that are about to go.
		at = 0
	}
	if _, hasFields := fields["count"]; hasFields && spec.FirstDescribed() >= 0 && fields["instanceType"]+fields["count"]+fields["zones"] == "" {
		changes = append(changes, edit.Remove(tree.Index("spec.nodePools", at)))
	} else if fields["instanceType"]+fields["count"]+fields["zones"] != "" {
		more, err := poolChanges(spec.NodePools, at, fields)
		if err != nil {
			return err
		}
		changes = append(changes, more...)
	}
	if changes == nil && a.latest.Run.OnSampleNodes() {
		return errors.New("enter an instance type and a number of nodes, or choose a platform")
	}
	if changes == nil {
		return nil
	}
	err := a.changeScenario(changes...)
	if err == nil {
		a.tell("Updated the Scenario in your YAML.")
	}
	return err
}

// poolChanges writes the form's fields into the pool at that index, or into a new pool if the index is -1.
func poolChanges(pools []scenario.NodePool, at int, fields map[string]string) (changes []edit.Change, err error) {
	pool := scenario.NodePool{Name: "worker"}
	if at >= 0 {
		pool = pools[at]
	}
	values, instanceType := tree.MapOf(), fields["instanceType"]
	count, err := strconv.Atoi(fields["count"])
	switch {
	case instanceType == "" && (pool.CPU == nil || pool.Memory == nil):
		return nil, errors.New("enter an instance type, such as `m6i.xlarge`, `n2-standard-4` or `Standard_D4s_v5`")
	case instanceType != pool.InstanceType && instanceType != "" && !platform.Size(instanceType).Known():
		return nil, problem.Sentence(platform.UnknownType(instanceType) + " " + scenario.SizeInstead(pool.Name, max(1, count)))
	case err != nil || count < 0 || count > manifest.MaxNodes:
		return nil, fmt.Errorf("enter a number of nodes, up to %s", words.Number(manifest.MaxNodes))
	case instanceType != "":
		values = values.With("instanceType", tree.Str(instanceType))
	}
	values = values.With("count", tree.Int(int64(count)))
	zones := tree.ListOf()
	for zone := range strings.FieldsSeq(strings.ReplaceAll(fields["zones"], ",", " ")) {
		if kube.LabelValueFault(zone) != "" {
			return nil, fmt.Errorf("%s isn't a valid zone. Enter names such as `eu-west-1a, eu-west-1b`", words.Code(zone))
		}
		zones.Children = append(zones.Children, tree.Str(zone))
	}
	if zones.Children != nil {
		values = values.With("zones", zones.Inline())
	}
	if at < 0 {
		return []edit.Change{edit.Insert("spec.nodePools", tree.MapOf(append([]*tree.Node{tree.Str(pool.Name).As("name")}, values.Children...)...).Inline(), false)}, nil
	}
	path := tree.Index("spec.nodePools", at) + "."
	for _, value := range values.Children {
		changes = append(changes, edit.Set(path+value.Key, value))
	}
	isResized := instanceType != "" && instanceType != pool.InstanceType
	outdated := map[string]bool{"zones": zones.Children == nil && pool.Zones != nil, "cpu": isResized && pool.CPU != nil,
		"memory": isResized && pool.Memory != nil, "selector": pool.Selector != nil}
	for _, field := range kube.Keys(outdated) {
		if outdated[field] {
			changes = append(changes, edit.Remove(path+field))
		}
	}
	if most := kube.Or(pool.Max, 0); most > 0 && most < int64(count) {
		changes = append(changes, edit.Set(path+"max", tree.Int(int64(count))))
	}
	if kube.Or(pool.Min, 0) > int64(count) {
		changes = append(changes, edit.Set(path+"min", tree.Int(int64(count))))
	}
	return changes, nil
}
