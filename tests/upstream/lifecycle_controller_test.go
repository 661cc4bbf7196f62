package upstream

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine/report"
)

const (
	// round is the time between two events. With the tolerationSeconds values below, no countdown ends close to an event.
	// That avoids one of the races described in docs/fidelity.md.
	round = 300 * time.Second
	// taintingTick is how often the real controller processes its queues. The engine's ranges do not include this delay.
	taintingTick = 100 * time.Millisecond
)

var roundSeconds = []int{0, 5, 30, 60, 310, 350, 620}

// fleet tracks which nodes are down, so that the generator can avoid races.
type fleet struct {
	*dice
	zones [][]string
	down  map[string]bool
}

// tipsOver reports whether the failure of these nodes would make the controller stop tainting, either in their zone or everywhere.
func (f *fleet) tipsOver(members, failing []string) bool {
	count := func(names []string) (down int) {
		for _, name := range names {
			if f.down[name] || slices.Contains(failing, name) {
				down++
			}
		}
		return down
	}
	all, down := slices.Concat(f.zones...), count(members)
	return count(all) == len(all) || down > 2 && down < len(members) && down*100 >= 55*len(members)
}

// next returns the events of one round.
func (f *fleet) next(real *realNodes, at time.Duration) (actions []action) {
	members := pick(f.dice, f.zones...)
	names := slices.Clone(members)
	f.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	names = names[:min(len(names), pick(f.dice, 1, 1, 2, 3, 6))]
	verb := pick(f.dice, "fail", "fail", "fail", "notReady", "recover", "recover")
	if verb == "fail" && f.tipsOver(members, names) {
		names = names[:1] // Each lease has its own phase, so nodes that fail together are not detected together.
	}
	if verb == "notReady" && f.tipsOver(members, names) {
		// If a node's taint is swapped in the same pass that stops all tainting, the eviction controller may or may not see the swap.
		if up := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return f.down[name] }); len(up) > 0 {
			names = up
		}
	}
	staggered := verb == "fail" && len(names) < 3 && len(members) < 4 && !f.down[names[0]]
	for _, name := range names {
		f.down[name] = verb != "recover"
		if staggered {
			actions, at = append(actions, real.health(at, verb, name)), at+time.Duration(f.IntN(20))*time.Second
		}
	}
	if staggered {
		return actions
	}
	return []action{real.health(at, verb, names...)}
}

func lifecycleTolerations(d *dice) (tolerations []object) {
	for _, key := range []string{"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"} {
		toleration := object{"key": key, "operator": "Exists", "effect": "NoExecute"}
		d.maybe(80, toleration, "tolerationSeconds", pick(d, roundSeconds...))
		if d.chance(10) {
			toleration["operator"], toleration["value"] = "Equal", "wrong"
		}
		tolerations = append(tolerations, toleration)
	}
	return tolerations
}

func TestNodeFailuresAgreeWithTheRealControllers(t *testing.T) {
	seen := map[string]int{}
	eachScenario(t, func(t *testing.T, d *dice, seed int) {
		grace := time.Duration(pick(d, 40, 50, 50, 42, 120)) * time.Second
		real, f := newRealNodes(grace), &fleet{dice: d, down: map[string]bool{}}
		large, customTaints := seed%50 == 49, d.chance(30)
		for z := range 1 + d.IntN(3) {
			size := 1 + d.IntN(6)
			if large && z == 0 {
				size = 50 + seed/50%2 // These sizes are on either side of the large cluster threshold.
			}
			f.zones = append(f.zones, nil)
			for i := range size {
				name := fmt.Sprintf("z%d-%d", z, i)
				f.zones[z] = append(f.zones[z], name)
				real.addNode(t, d, name, object{zone: fmt.Sprint("z", z)})
				for p := range 2 {
					tolerations := lifecycleTolerations(d)
					if customTaints {
						tolerations = append(tolerations, customTolerations(d, roundSeconds...)...)
					}
					real.addPod(boundPod(fmt.Sprint(name, "-", p), name, tolerations))
				}
			}
		}
		real.start()
		time.Sleep(20*time.Second + time.Duration(d.IntN(50))*taintingTick + taintingTick/2) // This randomizes the monitor's phase.
		start, rounds := time.Now(), time.Duration(1+d.IntN(6))

		var actions []action
		present := map[string]bool{}
		for at := time.Duration(0); at < rounds*round && !large; at += round {
			switch {
			case customTaints && d.chance(40):
				actions = append(actions, real.toggleTaint(d, at, pick(d, slices.Concat(f.zones...)...), present))
			case !customTaints && d.chance(15):
				outage, during := real.outage(at, round), f.next(real, at+time.Minute)
				if slices.ContainsFunc(f.zones, func(members []string) bool { return f.tipsOver(members, nil) }) {
					outage = nil // A restarted controller's first taint races with its first check of the zones.
				}
				actions, at = slices.Concat(actions, outage[:len(outage)/2], during, outage[len(outage)/2:]), at+round
			default:
				actions = append(actions, f.next(real, at)...)
			}
		}
		slack := 2 * taintingTick
		if large { // Each step of the slow queue can lose a tick.
			actions, rounds, slack = []action{real.health(0, "notReady", f.zones[0][:29]...)}, 10, 30*taintingTick
		}
		duration := (rounds + 3) * round
		spec := object{"start": start.Format(time.RFC3339Nano), "duration": duration.String(), "latency": object{"nodeMonitorGracePeriod": grace.String()}}
		ours, text := evaluate(t, real.objects, spec, actions)
		real.play(start, actions, duration)
		real.compareEvictions(t, ours, slack, text)
		real.comparePace(t, ours, text)

		seen["evicted"] += len(real.evicted)
		for _, e := range ours.Events {
			seen[e.Reason]++
		}
	})
	t.Log(seen)
	for _, situation := range []string{"evicted", "PartialDisruption", "FullDisruption", "FullDisruptionEnded", "NodeStatusUnknown", "LeaderElection"} {
		assert.Positive(t, seen[situation], "no scenario had: %s", situation)
	}
}

// comparePace checks the rate limit, which the range of a single eviction can't show.
// Whatever the order of the nodes, the nth taint in a zone must come at about the same time on both sides.
func (r *realNodes) comparePace(t *testing.T, ours *report.Report, text string) {
	nominal := map[string][]time.Time{}
	isLifecycle := func(e report.Event, reason string) bool {
		return e.Reason == reason && strings.Contains(e.Message, "node.kubernetes.io/") && strings.HasSuffix(e.Message, ":NoExecute")
	}
	count := map[string]int{}
	for _, e := range ours.Events {
		if isLifecycle(e, "TaintRemoved") {
			count[e.Object]--
		} else if isLifecycle(e, "TaintAdded") {
			count[e.Object]++
			if count[e.Object] == 1 { // A second taint only replaces the first.
				name := strings.TrimPrefix(e.Object, "Node/")[:2]
				nominal[name] = append(nominal[name], e.At)
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(r.tainted)), slices.Collect(maps.Keys(nominal)), text)
	for name, moments := range nominal {
		if assert.Len(t, r.tainted[name], len(moments), text) {
			for i, at := range moments {
				assert.WithinRange(t, r.tainted[name][i], at.Add(-10*time.Second), at.Add(19*time.Second), text)
			}
		}
	}
}
