package sim_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// frozen lists prefixes of the immutable types. Forks may share these values and everything that they point to.
// The one exception is the scheduler's cache, placement.Cluster, which has its own test.
var frozen = []string{
	"kube.", "manifest.", "schedule.", "scenario.", "command.", "placement.", "tree.", "problem.", "time.",
	"reason.", "cluster.ListedPods", "cluster.Wording", "controlplane.plane", "nodepool.Pool", "platform.", "admission.fargate",
}

// growOnly lists the slices whose elements never change. Forks may share one if the copy has no spare capacity to append to.
var growOnly = []string{
	"EventLog.entries", "EventLog.worded", "EventLog.wordings", "Log.Attempts", "Log.Evictions", "Log.Attachments", "Log.Phases", "Log.Diagnostics", "Log.Taintings",
	"Log.InertRules",
	"Controller.changes", "Controller.pools", "Controller.primaries", "Controller.listedReady", "Controller.listedReplicas",
	"Cluster.roots", "Cluster.listedPods", "Cluster.listedWorkloads", "Node.Timeline", "Cron.Versions", "Controller.members", "Drain.Nodes",
	"Cluster.strays", "claimName.users", "Node.ended", "Workload.shelved", "Workload.Earlier", "Script.Lines", "script.awaited",
}

// replaced lists the fields whose values are replaced instead of being modified in place.
var replaced = []string{"Cluster.objects", "Controller.firstSeen", "Turn.Holds", "Controller.index", "Workload.warming", "Countdown.Resumed"}

// shared walks a value and its copy together, and returns a field through which changing one would change the other.
func shared(a, b reflect.Value, field string, seen map[uintptr]bool) string {
	kind := strings.TrimLeft(a.Type().String(), "*")
	isFrozen := slices.ContainsFunc(frozen, func(prefix string) bool { return strings.HasPrefix(kind, prefix) }) && kind != "placement.Cluster"
	if isFrozen || slices.Contains(replaced, field) {
		return ""
	}
	var inside [][2]reflect.Value
	switch a.Kind() {
	case reflect.Pointer:
		if !a.IsNil() && a.Pointer() == b.Pointer() {
			return field
		}
		if a.IsNil() || b.IsNil() || seen[a.Pointer()] || kind == "placement.Cluster" {
			return ""
		}
		seen[a.Pointer()] = true
		inside = append(inside, [2]reflect.Value{a.Elem(), b.Elem()})
	case reflect.Interface:
		if !a.IsNil() {
			inside = append(inside, [2]reflect.Value{a.Elem(), b.Elem()})
		}
	case reflect.Slice:
		if a.Cap() > 0 && b.Cap() > 0 && a.Pointer() == b.Pointer() {
			return map[bool]string{false: field}[slices.Contains(growOnly, field) && b.Cap() == b.Len()]
		}
		for i := range min(a.Len(), b.Len()) {
			inside = append(inside, [2]reflect.Value{a.Index(i), b.Index(i)})
		}
	case reflect.Map:
		if !a.IsNil() && a.Pointer() == b.Pointer() {
			return field
		}
		for _, key := range a.MapKeys() {
			inside = append(inside, [2]reflect.Value{a.MapIndex(key), b.MapIndex(key)})
		}
	case reflect.Struct:
		for i := range a.NumField() {
			if found := shared(a.Field(i), b.Field(i), a.Type().Name()+"."+a.Type().Field(i).Name, seen); found != "" {
				return found
			}
		}
	default:
	}
	for _, pair := range inside {
		if found := shared(pair[0], pair[1], field, seen); found != "" {
			return found
		}
	}
	return ""
}

func TestAForkSharesNothingThatCanChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := story(t)
		for simulation, steps := prepare(text), 0; simulation.Step(); steps++ {
			if steps%(7+steps/20) != 0 {
				continue
			}
			c := simulation.Cluster()
			if field := shared(reflect.ValueOf(c), reflect.ValueOf(c.Fork()), "", map[uintptr]bool{}); field != "" {
				t.Fatalf("a fork shares %s\n%s", field, text)
			}
		}
	})
}

func TestAForkMatchesAnUnforkedSimulationAndDoesNotAffectItsParent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := story(t)
		plain, steps := prepare(text), 0
		for plain.Step() {
			steps++
		}
		expected, parent := finish(plain), prepare(text)
		for range rapid.IntRange(1, steps).Draw(t, "steps") {
			parent.Step()
		}
		twin, rebel := parent.Fork(), parent.Fork()
		c := rebel.Cluster()
		c.Node(c.Nodes[0]).Fail()
		c.StartDrain([]int{len(c.Nodes) - 1}, command.Thorough, cluster.OriginAt(nil, ""))
		for more := true; more; { // They advance together, so each writes to any shared state in turn.
			more = slices.Contains([]bool{rebel.Step(), parent.Step(), twin.Step()}, true)
		}
		require.Equal(t, expected, finish(parent), text)
		require.Equal(t, expected, finish(twin), text)
	})
}
