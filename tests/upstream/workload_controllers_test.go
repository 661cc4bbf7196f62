package upstream

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/kubernetes/pkg/controller/job"
)

// plot is a random scenario that is being built. Its durations have random fractions of a second, so that unrelated events do not coincide.
type plot struct {
	*realWorkloads
	*dice
	revisions []object
}

const storyLength, exactly = 15 * time.Minute, 200 * time.Millisecond

// Real controllers race with one another, so the engine only has to match one of their outcomes in this many tries.
const tries = 12

// eachStory compares both sides on each random scenario. It also requires each of the situations to occur in at least one scenario.
func eachStory(t *testing.T, nodes []string, tolerance time.Duration, tell func(plot), situations ...string) {
	period := job.SyncJobBatchPeriod
	job.SyncJobBatchPeriod = time.Millisecond // The engine does not model this 1s batching delay.
	t.Cleanup(func() { job.SyncJobBatchPeriod = period })
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // This makes the races go the same way on any machine.
	seen := map[string]int{}
	eachScenario(t, func(t *testing.T, _ *dice, seed int) {
		var difference string
		for try := range tries {
			s := plot{realWorkloads: newRealWorkloads(nodes...), dice: newDice(seed)}
			s.lag = time.Duration(try%2) * time.Millisecond
			tell(s)
			difference = s.compare(t, storyLength, tolerance)
			if difference != "" {
				continue
			}
			for what, moments := range s.seen {
				seen[what[strings.LastIndexByte(what, ' ')+1:]] += len(moments)
			}
			seen["races"] += min(try, 1)
			break
		}
		assert.Empty(t, difference)
	})
	t.Log(seen)
	for _, situation := range append(situations, "ready", "gone") {
		assert.Positive(t, seen[situation], "no scenario had: %s", situation)
	}
}

func (s plot) length(most int) time.Duration {
	return time.Second + time.Duration(s.IntN(most*1_000_000))*time.Microsecond
}

// moments returns random times for the scenario's events.
func (s plot) moments() (all []time.Duration) {
	for at := s.length(30); at < storyLength*2/3 && len(all) < 7; at += s.length(pick(s.dice, 20, 60, 200)) {
		all = append(all, at)
	}
	return all
}

// template makes a new revision. Its pods prefer one node, and are never evicted from a failed node.
func (s *plot) template() object {
	annotations := object{"kubewhen/startup": pick(s.dice, s.length(40).String(), s.length(40).String(), s.length(5).String()), "kubewhen/shutdown": s.length(40).String()}
	if len(s.revisions) > 0 && s.chance(20) {
		annotations["kubewhen/startup"] = "never"
	}
	preferred := object{"weight": 100, "preference": object{"matchFields": []object{{"key": "metadata.name", "operator": "In", "values": []string{pick(s.dice, "a", "a", "b")}}}}}
	s.revisions = append(s.revisions, object{
		"metadata": object{"labels": object{"app": "web"}, "annotations": annotations},
		"spec": object{
			"containers": []object{{"name": "c", "image": fmt.Sprint("v", s.IntN(1_000_000))}}, "tolerations": []object{{"operator": "Exists", "effect": "NoExecute"}},
			"affinity": object{"nodeAffinity": object{"preferredDuringSchedulingIgnoredDuringExecution": []object{preferred}}},
		},
	})
	return s.revisions[len(s.revisions)-1]
}

func (s *plot) workload(kind string, spec object) object {
	spec["selector"], spec["template"] = object{"matchLabels": object{"app": "web"}}, s.template()
	s.maybe(35, spec, "minReadySeconds", 1+s.IntN(30))
	written := manifest("apps/v1", kind, "default", "web", object{"spec": spec})
	s.objects = append(s.objects, written)
	return written
}

func (s plot) patchAt(at time.Duration, o, spec object) {
	patch, name := toJSON(object{"spec": spec}), o["metadata"].(object)["name"].(string)
	s.on(at, object{"run": fmt.Sprintf("kubectl patch %s %s -p '%s'", o["kind"], name, patch)}, func() {
		_, err := s.patch(resourceOf(o), name, patch)
		utilruntime.Must(err)
	})
}

// rollAt rolls out a new template, or rolls back to an earlier one.
func (s *plot) rollAt(at time.Duration, o object) {
	template := pick(s.dice, s.revisions...)
	if s.chance(75) {
		template = s.template()
	}
	s.patchAt(at, o, object{"template": template})
}

func (s plot) deleteAt(at time.Duration, node string) {
	flag, grace := "", (*int64)(nil)
	if s.chance(30) {
		flag, grace = " --force", new(int64(0))
	}
	selector := " --all"
	if node != "" {
		selector = " --field-selector spec.nodeName=" + node
	}
	s.on(at, object{"run": "kubectl delete pods" + selector + flag}, func() {
		for _, pod := range s.pods() {
			if node == "" || pod.Spec.NodeName == node {
				utilruntime.Must(s.deletePod(pod.Name, grace))
			}
		}
	})
}

func (s plot) cordonAt(at time.Duration) {
	verb, node := pick(s.dice, "cordon", "cordon", "uncordon"), pick(s.dice, "a", "b")
	s.on(at, object{"run": "kubectl " + verb + " " + node}, func() { s.cordon(node, verb == "cordon" || s.lost[node]) })
}

// failAt makes node a fail permanently.
func (s plot) failAt(at time.Duration) {
	s.on(at, object{"fail": "a"}, func() { s.dead["a"] = true })
	s.on(at+50*time.Second, nil, func() { s.lose("a") })
}

func (s plot) drainAt(at time.Duration, node string) {
	s.on(at, object{"run": "kubectl drain " + node}, func() { s.drain(node) })
}

// affectedAt adds a random event that can affect the pods of any kind of workload.
func (s plot) affectedAt(at time.Duration) {
	switch s.IntN(5) {
	case 0, 1:
		s.deleteAt(at, pick(s.dice, "a", "b"))
	case 2:
		s.failAt(at)
	default:
		s.cordonAt(at)
	}
}

var twoNodes = []string{"a", "b"}

func TestDeploymentsAgreeWithTheRealController(t *testing.T) {
	const deadlineLag = time.Second
	eachStory(t, twoNodes, deadlineLag+exactly, func(s plot) {
		spec := object{"replicas": 1 + s.IntN(8), "progressDeadlineSeconds": pick(s.dice, 45, 120, 600), "strategy": pick(s.dice, object{}, object{"type": "Recreate"},
			object{"rollingUpdate": object{"maxSurge": pick[any](s.dice, 1, 3, "10%", "100%"), "maxUnavailable": pick[any](s.dice, 0, 0, 1, "50%")}},
			object{"rollingUpdate": object{"maxSurge": 0, "maxUnavailable": pick[any](s.dice, 1, 2, "10%", "100%")}})}
		web := s.workload("Deployment", spec)
		for _, at := range s.moments() {
			switch s.IntN(10) {
			case 0, 1, 2, 3:
				s.rollAt(at, web)
			case 4, 5, 6:
				s.patchAt(at, web, object{"replicas": s.IntN(12)})
			case 7:
				s.patchAt(at, web, object{"paused": s.chance(60)})
			default:
				s.affectedAt(at)
			}
		}
	}, "ProgressDeadlineExceeded")
}

func TestReplicaSetsAgreeWithTheRealController(t *testing.T) {
	eachStory(t, twoNodes, exactly, func(s plot) {
		web := s.workload("ReplicaSet", object{"replicas": 1 + s.IntN(5)})
		for _, at := range s.moments() {
			switch s.IntN(10) {
			case 0, 1:
				s.rollAt(at, web)
			case 2, 3, 4, 5:
				s.patchAt(at, web, object{"replicas": s.IntN(9)})
			case 6, 7:
				s.relabelAt(at, pick(s.dice, "a", "b"))
			default:
				s.affectedAt(at)
			}
		}
	})
}

func (s plot) relabelAt(at time.Duration, node string) {
	app := pick(s.dice, "web", "debug")
	s.on(at, object{"run": "kubectl label pods --field-selector spec.nodeName=" + node + " --overwrite app=" + app}, func() {
		for _, pod := range s.pods() {
			if pod.Spec.NodeName == node {
				_, err := s.patch(podResource, pod.Name, toJSON(object{"metadata": object{"labels": object{"app": app}}}))
				utilruntime.Must(err)
			}
		}
	})
}

func TestStatefulSetsAgreeWithTheRealController(t *testing.T) {
	eachStory(t, twoNodes, exactly, func(s plot) {
		bounds := func() object {
			return object{"rollingUpdate": object{"partition": pick(s.dice, 0, 0, 1, 3), "maxUnavailable": pick[any](s.dice, 1, 2, 3, "50%")}}
		}
		strategy := pick(s.dice, object{}, object{"type": "OnDelete"}, object{"type": "RollingUpdate"}, bounds(), bounds())
		spec := object{"replicas": 1 + s.IntN(5), "podManagementPolicy": pick(s.dice, "OrderedReady", "Parallel"), "updateStrategy": strategy}
		s.maybe(15, spec, "ordinals", object{"start": 2})
		web := s.workload("StatefulSet", spec)
		for _, at := range s.moments() {
			switch choice := s.IntN(10); {
			case choice < 4:
				s.rollAt(at, web)
			case choice < 6:
				s.patchAt(at, web, object{"replicas": s.IntN(7)})
			case choice < 7 && strategy["type"] != "OnDelete":
				s.patchAt(at, web, object{"updateStrategy": bounds()})
			default:
				s.affectedAt(at)
			}
		}
	})
}

// The real controller visits nodes in no fixed order, so no event targets a specific node once a rollout has begun.
func TestDaemonSetsAgreeWithTheRealController(t *testing.T) {
	eachStory(t, []string{"a", "b", "c", "d", "e"}, exactly, func(s plot) {
		web := s.workload("DaemonSet", object{"updateStrategy": pick(s.dice, object{}, object{"type": "OnDelete"},
			object{"rollingUpdate": object{"maxUnavailable": pick[any](s.dice, 2, 3, "30%", "100%")}},
			object{"rollingUpdate": object{"maxUnavailable": 0, "maxSurge": pick[any](s.dice, 1, 2, "30%", "100%")}})})
		seconds, _ := web["spec"].(object)["minReadySeconds"].(int)
		s.anyNode, s.minReady = true, time.Duration(seconds)*time.Second
		shutdown := s.revisions[0]["metadata"].(object)["annotations"].(object)["kubewhen/shutdown"]
		var wait time.Duration
		if s.chance(20) {
			s.failAt(time.Second)
			wait = time.Minute
		}
		for i, at := range s.moments() {
			switch name := fmt.Sprint("new", i); s.IntN(8) {
			case 0:
				s.deleteAt(wait+at, "")
			case 1, 2:
				s.on(wait+at, object{"apply": manifest("v1", "Node", "", name, nil)}, func() { s.addNode(name) })
			default:
				template := s.revisions[0]
				if len(s.revisions) != 2 || s.chance(70) { // With three revisions, it would matter which nodes still run the first.
					template = s.template()
				}
				template["metadata"].(object)["annotations"].(object)["kubewhen/shutdown"] = shutdown
				s.patchAt(wait+at, web, object{"template": template})
			}
		}
	})
}

func (s *plot) job(spec object) object {
	template := s.template()
	annotations := template["metadata"].(object)["annotations"].(object)
	annotations["kubewhen/startup"], annotations["kubewhen/runtime"] = pick(s.dice, "0s", s.length(20).String()), s.length(pick(s.dice, 10, 90)).String()
	s.maybe(40, annotations, "kubewhen/exit-code", pick(s.dice, "1", "42"))
	template["spec"].(object)["restartPolicy"], spec["template"] = "Never", template
	if spec["podFailurePolicy"] == nil && spec["backoffLimitPerIndex"] == nil && s.chance(25) {
		template["spec"].(object)["restartPolicy"] = "OnFailure"
	}
	written := manifest("batch/v1", "Job", "default", "batch", object{"spec": spec})
	s.on(time.Second/3, object{"apply": written}, func() { s.store(written) })
	return written
}

func (s plot) jobSpec() object {
	spec, actions := object{"parallelism": 1 + s.IntN(3)}, []string{"Ignore", "Ignore", "FailJob", "Count"}
	s.maybe(80, spec, "completions", 2+s.IntN(6))
	s.maybe(50, spec, "backoffLimit", s.IntN(5))
	s.maybe(20, spec, "activeDeadlineSeconds", 30+s.IntN(300))
	s.maybe(30, spec, "podReplacementPolicy", "Failed")
	if spec["completions"] != nil && s.chance(50) {
		spec["completionMode"] = "Indexed"
		s.maybe(25, spec, "successPolicy", object{"rules": []object{pick(s.dice, object{"succeededCount": 2}, object{"succeededIndexes": "0-1"})}})
		if s.chance(50) {
			spec["backoffLimitPerIndex"], actions = s.IntN(3), append(actions, "FailIndex")
			s.maybe(40, spec, "maxFailedIndexes", s.IntN(3))
		}
	}
	s.maybe(35, spec, "podFailurePolicy", object{"rules": []object{
		{"action": pick(s.dice, actions...), "onPodConditions": []object{{"type": "DisruptionTarget"}}},
		{"action": pick(s.dice, actions...), "onExitCodes": object{"operator": pick(s.dice, "In", "NotIn"), "values": []int{42, 143}}},
	}})
	return spec
}

func TestJobsAgreeWithTheRealController(t *testing.T) {
	eachStory(t, twoNodes, exactly, func(s plot) {
		batch := s.job(s.jobSpec())
		for _, at := range s.moments() {
			switch s.IntN(10) {
			case 0, 1:
				s.drainAt(at, pick(s.dice, "a", "b"))
			case 2, 3:
				s.patchAt(at, batch, object{"suspend": s.chance(50)})
			case 4:
				s.patchAt(at, batch, object{"parallelism": batch["spec"].(object)["parallelism"].(int) + 1})
			case 5, 6:
				s.affectedAt(at)
			}
		}
	}, "Completed", "BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy", "FailedIndexes", "MaxFailedIndexesExceeded")
}

func TestDrainsAgreeWithTheRealDisruptionController(t *testing.T) {
	eachStory(t, twoNodes, exactly, func(s plot) {
		web := s.workload(pick(s.dice, "Deployment", "StatefulSet"), object{"replicas": 1 + s.IntN(6)})
		if web["kind"] == "Deployment" {
			web["spec"].(object)["progressDeadlineSeconds"] = 3600
		}
		field := pick(s.dice, "minAvailable", "maxUnavailable")
		bound := func() any { return pick[any](s.dice, 0, 1, 1, 2, 3, "34%", "50%", "100%") }
		spec := object{"selector": object{"matchLabels": object{"app": "web"}}, field: bound()}
		s.maybe(25, spec, "unhealthyPodEvictionPolicy", "AlwaysAllow")
		budget := manifest("policy/v1", "PodDisruptionBudget", "default", "web", object{"spec": spec})
		s.objects = append(s.objects, budget)
		if s.chance(5) {
			s.objects = append(s.objects, manifest("policy/v1", "PodDisruptionBudget", "default", "second", object{"spec": spec}))
		}
		if s.chance(15) {
			s.job(object{"backoffLimit": 0})
		}
		for i, at := range s.moments() {
			switch choice := s.IntN(10); {
			case i == 1 || choice < 2:
				s.drainAt(at, pick(s.dice, "a", "a", "b"))
			case choice < 4:
				s.patchAt(at, budget, object{field: bound()})
			case choice < 6:
				s.patchAt(at, web, object{"replicas": 1 + s.IntN(7)})
				s.touchAt(at+time.Millisecond, budget)
			default:
				s.affectedAt(at)
			}
		}
	})
}

// touchAt makes the real controller sync a PDB. Otherwise the controller sees a new replica count only when a pod changes.
func (s plot) touchAt(at time.Duration, budget object) {
	s.on(at, nil, func() {
		_, err := s.patch(resourceOf(budget), "web", toJSON(object{"metadata": object{"annotations": object{"at": at.String()}}}))
		utilruntime.Must(err)
	})
}
