package upstream

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/patch"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

const patchCount = 3000

// some sets a field to a list with a random subset of the keys, in random order.
func (d *dice) some(o object, field string, element func(key int) any) {
	var list []any
	for _, key := range d.Perm(4)[:d.IntN(4)] {
		list = append(list, element(key+1))
	}
	if list != nil {
		o[field] = list
	}
}

// listful returns a Deployment with every kind of list. Some merge by name, by number or by value, and others are replaced whole.
func (d *dice) listful() object {
	spec, metadata := object{}, object{"labels": object{pick(d, "a", "b"): pick(d, "x", "y")}}
	d.some(metadata, "finalizers", func(key int) any { return fmt.Sprint("f", key) })
	d.some(spec, "containers", func(key int) any {
		container := object{"name": fmt.Sprint("c", key), "image": pick(d, "i", "i:1", "r:5000/i:latest", "i@sha256:0")}
		d.maybe(30, container, "args", []string{pick(d, "x", "y")})
		d.maybe(30, container, "resources", object{"requests": object{"cpu": pick[any](d, 0.5, "1000m"), "memory": "1024Mi"}})
		d.maybe(30, container, pick(d, "livenessProbe", "readinessProbe"), object{"httpGet": object{"port": 80}})
		d.some(container, "env", func(key int) any { return object{"name": fmt.Sprint("E", key), "value": pick(d, "x", "y")} })
		d.some(container, "ports", func(key int) any { return object{"containerPort": key, "name": pick(d, "x", "y")} })
		d.some(container, "volumeMounts", func(key int) any { return object{"mountPath": fmt.Sprint("/", key), "name": pick(d, "x", "y")} })
		return container
	})
	d.some(spec, "volumes", func(key int) any {
		return object{"name": fmt.Sprint("v", key), pick(d, "secret", "configMap"): object{"optional": true}}
	})
	d.some(spec, "tolerations", func(key int) any { return object{"key": fmt.Sprint("t", key)} })
	d.some(spec, "topologySpreadConstraints", func(key int) any {
		return object{"topologyKey": fmt.Sprint("k", key), "maxSkew": 1 + d.IntN(2), "whenUnsatisfiable": "DoNotSchedule"}
	})
	d.maybe(20, spec, "serviceAccountName", "robot")
	outer := object{"template": object{"metadata": metadata, "spec": spec}}
	d.maybe(50, outer, "replicas", d.IntN(3))
	d.maybe(60, outer, "strategy", pick(d, object{"type": "Recreate"}, object{"type": "RollingUpdate", "rollingUpdate": object{"maxSurge": d.IntN(3)}}))
	return manifest("apps/v1", "Deployment", "", "web", object{"spec": outer})
}

func treeOf(t *testing.T, text []byte) *tree.Node {
	n, err := tree.ParseJSON(string(text))
	require.Nil(t, err)
	return n
}

// requireSame treats an empty list as a missing one. If unordered is set, it ignores the order of list elements.
func requireSame(t *testing.T, theirs []byte, ours *tree.Node, unordered bool, seed int) {
	var tidy func(*tree.Node) *tree.Node
	tidy = func(n *tree.Node) *tree.Node {
		tidied := &tree.Node{Kind: n.Kind, Key: n.Key, Text: n.Text}
		for _, child := range n.Children {
			if child.Kind != tree.List || len(child.Children) > 0 {
				tidied.Children = append(tidied.Children, tidy(child))
			}
		}
		if unordered && n.Kind == tree.List || n.Key == "finalizers" {
			slices.SortFunc(tidied.Children, func(a, b *tree.Node) int { return int(a.Fingerprint()>>1) - int(b.Fingerprint()>>1) })
		}
		return tidied
	}
	require.JSONEq(t, tidy(treeOf(t, theirs)).JSON(), tidy(ours).JSON(), "seed %d", seed)
}

func TestStrategicPatchesAgreeWithTheAPIServers(t *testing.T) {
	for seed := range patchCount {
		d := newDice(seed)
		live, change := toJSON(d.listful()), toJSON(d.listful())
		generated := d.chance(50)
		if generated { // Such a patch has the directives that kubectl writes.
			var err error
			change, err = strategicpatch.CreateTwoWayMergePatch(live, change, appsv1.Deployment{})
			require.NoError(t, err)
		}
		theirs, err := strategicpatch.StrategicMergePatch(live, change, appsv1.Deployment{})
		require.NoError(t, err)
		ours, err := patch.Apply(treeOf(t, live), treeOf(t, change), "strategic")
		require.NoError(t, err)
		requireSame(t, theirs, ours, generated, seed) // The engine ignores $setElementOrder.
	}
}

func TestApplyAgreesWithKubectls(t *testing.T) {
	schema, err := strategicpatch.NewPatchMetaFromStruct(appsv1.Deployment{})
	require.NoError(t, err)
	for seed := range patchCount {
		d := newDice(seed)
		last, next := toJSON(d.listful()), toJSON(d.listful())
		live, edited := last, d.chance(50)
		if edited {
			live, err = strategicpatch.StrategicMergePatch(last, toJSON(d.listful()), appsv1.Deployment{})
			require.NoError(t, err)
		}
		change, err := strategicpatch.CreateThreeWayMergePatch(last, next, live, schema, true)
		require.NoError(t, err)
		theirs, err := strategicpatch.StrategicMergePatch(live, change, appsv1.Deployment{})
		require.NoError(t, err)
		ours, err := patch.ThreeWay(treeOf(t, last), treeOf(t, live), treeOf(t, next))
		require.NoError(t, err)
		requireSame(t, theirs, ours, edited, seed)
	}
}

func TestATemplateIsTheSameWithTheAPIServersDefaults(t *testing.T) {
	byText := map[string]uint64{}
	for seed := range patchCount {
		written := newDice(seed).listful()
		defaulted := typed[appsv1.Deployment](written)
		fingerprint := kube.TemplateFingerprint(treeOf(t, toJSON(written)).Get("spec", "template"))
		text := toJSON(defaulted.Spec.Template)
		require.Equal(t, fingerprint, kube.TemplateFingerprint(treeOf(t, text)), "%s\n%s", toJSON(written), text)
		require.JSONEq(t, string(toJSON(defaulted.Spec.Strategy)), kube.Defaulted(treeOf(t, toJSON(written))).Get("spec", "strategy").JSON())
		byText[string(text)] = fingerprint
	}
	require.Len(t, slices.Compact(slices.Sorted(maps.Values(byText))), len(byText), "two templates that differ have one fingerprint")
}
