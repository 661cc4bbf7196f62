// Package upstream compares the engine with Kubernetes' own code.
package upstream

import (
	"flag"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	schedutil "k8s.io/kubernetes/pkg/scheduler/util"

	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

var (
	clusters  = flag.Int("clusters", 2000, "how many random clusters to compare")
	firstSeed = flag.Int("seed", 1, "the seed of the first cluster")
)

// attemptsPerCluster is the number of attempts in each cluster. The cluster changes between attempts, so that the engine's caches are tested too.
const attemptsPerCluster = 6

func TestPlacementAgreesWithTheRealScheduler(t *testing.T) {
	quietScheduler(t)
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	seen, differing := coverage{}, 0
	for seed := *firstSeed; seed < *firstSeed+*clusters && differing < 5; seed++ {
		if !compareCluster(t, seed, seen) {
			differing++
		}
	}
	for _, key := range slices.Sorted(maps.Keys(seen)) {
		t.Logf("%8d %s", seen[key], key)
	}
	if *clusters >= 2000 && differing == 0 {
		seen.requireEverything(t)
	}
}

// story is one random cluster and what happens in it.
type story struct {
	*twins
	*dice
	seen coverage
}

func compareCluster(t *testing.T, seed int, seen coverage) bool {
	s := newStory(t, seed, seen, true)
	defer s.real.close()
	if s.chance(35) {
		s.drift()
		s.drift()
	}
	subject := s.newPod(true)
	for round := range attemptsPerCluster {
		explanation, own := s.explain(subject)
		expected := s.real.attempt(s.t, subject.real, own.Nominated)
		if _, scored := expected.Totals[subject.real.Status.NominatedNodeName]; !scored {
			// A nominated node can pass although a pre-filter keeps it from being scored.
			delete(own.Totals, subject.real.Status.NominatedNodeName)
		}
		if !assert.Equal(t, expected, own, "attempt %d of -seed %d -clusters 1, on %s", round, seed, lazyJSON{subject.written}) {
			return false
		}
		seen.note(subject, expected, explanation)
		s.act(subject, explanation.Outcome)
		s.drift()
		subject = s.next(subject)
	}
	return true
}

// seeded adds the seed to a failure.
type seeded struct {
	*testing.T
	seed int
}

func (s seeded) Errorf(format string, args ...any) {
	s.T.Errorf("with -seed %d -clusters 1: %s", s.seed, fmt.Sprintf(format, args...))
}

type lazyJSON struct{ value any }

func (l lazyJSON) String() string { return string(toJSON(l.value)) }

func newStory(t *testing.T, seed int, seen coverage, withStorage bool) story {
	s := story{&twins{t: seeded{t, seed}, cluster: placement.NewCluster(), claims: map[string]object{}, volumes: map[string]object{}}, newDice(seed), seen}
	if withStorage {
		s.storage = pick(s.dice, 0, 20, 70)
	}
	s.start()
	return s
}

func (s story) start() {
	var configuration object
	s.configured = s.chance(30)
	for s.real == nil {
		s.schedulers = s.schedulers[:1]
		if s.configured {
			configuration = s.configuration()
		}
		started, err := newRealScheduler(configuration, 1)
		var problems problem.List
		if s.configured {
			problems = decoded[placement.Config](s.t, configuration).Validate()
		}
		require.Equal(s.t, err != nil, problems.FirstError() != nil, "upstream says %v and the engine %v of %s", err, problems, lazyJSON{configuration})
		switch {
		case err != nil:
			s.seen["configuration refused"]++
		case slices.ContainsFunc(problems, func(p problem.Problem) bool { return p.Severity == problem.Warning }):
			started.close()
		default:
			s.real = started
		}
	}
	setting := &placement.Setting{}
	if s.storage > 0 {
		s.storageSetting(setting)
		s.startStorage()
	}
	s.configure(setting, configuration, s.namespaces(), s.services(), s.dice.budgets())
	for id := range s.nodeCount {
		s.setNode(id, s.node(id))
	}
	perNode := s.IntN(3)
	if s.crowded {
		perNode += 3
	}
	for range perNode * s.nodeCount {
		p := s.newPod(false)
		if id := s.IntN(s.nodeCount); !s.sharesAPort(p, id) {
			s.bind(p, id, s.startTime(id))
		}
	}
}

// startTime returns a start time that is unique on the node, because upstream leaves the order of tied victims undefined.
// Start times on different nodes often tie.
func (s story) startTime(id int) time.Duration {
	for at := time.Duration(s.IntN(3)) * time.Hour; ; at += time.Minute {
		if !slices.ContainsFunc(s.pods, func(p *twinPod) bool {
			return p.real.Spec.NodeName == nodeName(id) && p.real.Status.StartTime.Sub(epoch) == at
		}) {
			return at
		}
	}
}

// sharesAPort reports whether the pod has a host port conflict on the node, which no kubelet would allow.
// Upstream forgets a shared port as soon as either pod is removed.
func (s story) sharesAPort(p *twinPod, id int) bool {
	return slices.ContainsFunc(s.pods, func(other *twinPod) bool {
		return other.bound() && other.real.Spec.NodeName == nodeName(id) &&
			slices.ContainsFunc(portsOf(other), func(port string) bool { return slices.Contains(portsOf(p), port) })
	})
}

func portsOf(p *twinPod) []string {
	var ports []string
	for _, port := range schedutil.GetHostPorts(p.real) {
		ports = append(ports, fmt.Sprint(port.HostPort, port.Protocol, strings.TrimPrefix(port.HostIP, "0.0.0.0")))
	}
	return ports
}

func (s story) newPod(pending bool) *twinPod {
	for {
		sketch := podSketch{namespace: s.namespace(), labels: s.podLabels(), spec: s.podSpec(pending), status: object{}}
		if s.storage > 0 && s.chance(s.storage) {
			sketch.spec["volumes"] = s.podVolumes(sketch.namespace, false)
		}
		if !pending && s.chance(s.oddities/2) {
			s.resizing(sketch.spec, sketch.status)
		}
		if app, found := sketch.labels["app"]; pending && found && s.chance(35) {
			selector := pick(s.dice, object{"matchLabels": object{"app": app}}, object{"matchExpressions": []object{{"key": "app", "operator": "Exists"}}})
			sketch.owner = manifest("apps/v1", pick(s.dice, "ReplicaSet", "StatefulSet"), sketch.namespace, fmt.Sprint("owner", len(s.pods)), object{
				"spec": object{"selector": selector},
			})
		} else if pending && s.chance(8) {
			sketch.onlyNode = s.nodeName()
		}
		if p := s.addPod(sketch); p != nil {
			return p
		}
	}
}

// act applies the outcome of a scheduling attempt to both sides.
func (s story) act(subject *twinPod, outcome placement.Outcome) {
	if outcome.NodeID >= 0 {
		if !s.sharesAPort(subject, outcome.NodeID) {
			s.bindClaims(outcome.Bindings)
			s.bind(subject, outcome.NodeID, s.startTime(outcome.NodeID))
		}
		return
	}
	s.nominate(subject, outcome.Nominated)
	for _, victim := range outcome.Victims {
		s.terminate(s.pods[victim.ID], placement.Preempted)
		if s.chance(50) {
			s.unbind(s.pods[victim.ID])
		}
	}
	for _, displaced := range outcome.Displaced {
		s.nominate(s.pods[displaced.ID], -1)
	}
}

// drift makes at most one random change that does not come from the scheduler.
func (s story) drift() {
	id, roll := s.IntN(len(s.nodes)), s.IntN(20)
	var p *twinPod
	if len(s.pods) > 0 {
		p = pick(s.dice, s.pods...)
	}
	switch {
	case roll < 3 && p != nil && p.bound():
		s.terminate(p, pick(s.dice, placement.Terminate, placement.Preempted))
	case roll < 3:
	case roll < 5 && p != nil && p.bound():
		s.unbind(p)
	case roll < 5:
	case roll < 8:
		s.nominate(s.newPod(true), id)
	case roll == 8:
		id = s.IntN(len(s.nodes) + 1)
		s.setNode(id, s.node(id))
	case roll == 9 && s.nodes[id] != nil:
		changed := maps.Clone(s.nodes[id])
		changed["spec"] = s.nodeSpec()
		s.setNode(id, changed)
	case roll == 10 && s.nodes[id] != nil:
		s.removeNode(id)
	case roll == 11:
		s.cluster = s.cluster.Fork()
	}
}

// next chooses the next pod to schedule. That is the same pod again, a replica of it, a nominated pod or a new pod.
func (s story) next(last *twinPod) *twinPod {
	switch waiting := pick(s.dice, s.pods...); {
	case last.real.Spec.NodeName == "" && last.real.Status.NominatedNodeName != "" && s.chance(50):
		return last
	case waiting.real.Spec.NodeName == "" && waiting.real.Status.NominatedNodeName != "":
		return waiting
	case s.chance(55):
		return s.newPod(true)
	}
	sketch := podSketch{
		namespace: last.real.Namespace, labels: last.written["metadata"].(object)["labels"].(object),
		spec: last.written["spec"].(object), status: object{}, owner: last.owner, like: last,
	}
	if last.own.OnlyNode != "" {
		sketch.onlyNode = s.nodeName()
	}
	if s.chance(30) {
		sketch.labels = s.podLabels()
	}
	if s.chance(35) {
		// A nearly identical pod must not reuse its sibling's cached results.
		field := pick(s.dice, "tolerations", "nodeSelector", "affinity", "schedulerName", "hostNetwork", "resources", "topologySpreadConstraints")
		sketch.spec, sketch.like = maps.Clone(sketch.spec), nil
		sketch.spec[field] = s.podSpec(true)[field]
	}
	if s.storage > 0 && s.chance(s.storage) { // The same applies to a pod that differs only in its PVCs.
		sketch.spec, sketch.like = maps.Clone(sketch.spec), nil
		sketch.spec["volumes"] = s.podVolumes(sketch.namespace, !s.configured)
	}
	if replica := s.addPod(sketch); replica != nil {
		return replica
	}
	return s.newPod(true)
}
