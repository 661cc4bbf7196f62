package upstream

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// customToleration returns a random toleration for the taints a and b, whose values are 1, 5 and 9.
func customToleration(d *dice, key string, seconds ...int) object {
	toleration := pick(d,
		object{"operator": "Exists"}, object{"operator": "Exists"}, object{"operator": "Exists"},
		object{"value": "5"}, object{"operator": "Gt", "value": "3"}, object{"operator": "Lt", "value": "7"},
	)
	if toleration["operator"] != "Exists" || d.chance(85) {
		toleration["key"] = key
	}
	toleration["effect"] = "NoExecute"
	if d.chance(75) {
		toleration["tolerationSeconds"] = pick(d, seconds...)
	} else if d.chance(30) {
		toleration["effect"] = pick(d, "", "NoSchedule")
	}
	return toleration
}

func customTolerations(d *dice, seconds ...int) []object {
	tolerations := []object{customToleration(d, "a", seconds...), customToleration(d, "b", seconds...), customToleration(d, pick(d, "a", "b"), seconds...)}
	d.Shuffle(len(tolerations), func(i, j int) { tolerations[i], tolerations[j] = tolerations[j], tolerations[i] })
	return tolerations[d.IntN(2):]
}

// toggleTaint adds, changes or removes one of the custom taints.
func (r *realNodes) toggleTaint(d *dice, at time.Duration, node string, present map[string]bool) action {
	key, value := pick(d, "a", "b"), pick(d, "1", "5", "5", "9")
	if present[node+key] && d.chance(65) {
		value = ""
	}
	present[node+key] = value != ""
	return r.taint(at, node, key, value)
}

func TestTaintEvictionsAgreeWithTheRealController(t *testing.T) {
	seen := map[string]int{}
	eachScenario(t, func(t *testing.T, d *dice, _ int) {
		seconds := []int{-1, 0, 15, 40, 90, 200, 400}
		start, real, nodes := time.Now(), newRealNodes(50*time.Second), []string{"n0", "n1"}
		var pods []object
		newPod := func() object {
			pods = append(pods, boundPod(fmt.Sprint("p", len(pods)), pick(d, nodes...), customTolerations(d, seconds...)))
			return pods[len(pods)-1]
		}
		for _, name := range nodes {
			real.addNode(t, d, name, object{})
		}
		for range 10 {
			real.addPod(newPod())
		}
		var actions []action
		var at time.Duration
		present, edited := map[string]bool{}, 0
		for range 4 + d.IntN(10) {
			// The extra millisecond keeps an action from coinciding with the end of a countdown.
			at += time.Duration(1+d.IntN(60))*time.Second + time.Millisecond
			switch {
			case d.chance(10):
				length := time.Duration(1+d.IntN(100))*time.Second + time.Millisecond
				actions, at = append(actions, real.outage(at, length)[0], real.toggleTaint(d, at+length/2, pick(d, nodes...), present), real.outage(at, length)[1]), at+length
			case d.chance(20):
				pod := newPod()
				actions = append(actions, action{at, object{"apply": pod}, func() { utilruntime.Must(real.Tracker().Add(admitted(pod))) }})
			case d.chance(25):
				actions, edited = append(actions, real.editSeconds(d, at, pods[edited], seconds)), edited+1
			default:
				actions = append(actions, real.toggleTaint(d, at, pick(d, nodes...), present))
			}
		}
		duration := at + 401*time.Second
		ours, text := evaluate(t, real.objects, object{"start": start, "duration": duration.String()}, actions)
		real.start()
		real.play(start, actions, duration)
		real.compareEvictions(t, ours, 0, text)

		seen["evicted"] += len(real.evicted)
		seen["spared"] += len(pods) - len(real.evicted)
		for _, e := range ours.Evictions {
			assert.Equal(t, e.Earliest, e.Latest, "a taint set by hand leaves no doubt")
		}
		for _, e := range ours.Events {
			if strings.HasPrefix(e.Message, "Cancelling deletion") {
				seen["canceled"]++
			}
		}
	})
	t.Log(seen)
	for _, situation := range []string{"evicted", "spared", "canceled"} {
		assert.Positive(t, seen[situation], "no scenario had: %s", situation)
	}
}

// editSeconds changes or removes the tolerationSeconds of a pod's tolerations. It does nothing to a pod that has been evicted.
func (r *realNodes) editSeconds(d *dice, at time.Duration, pod object, seconds []int) action {
	name, spec := pod["metadata"].(object)["name"].(string), pod["spec"].(object)
	tolerations := slices.Clone(spec["tolerations"].([]object))
	for i := range tolerations {
		tolerations[i] = maps.Clone(tolerations[i])
		delete(tolerations[i], "tolerationSeconds")
		if tolerations[i]["effect"] == "NoExecute" {
			d.maybe(70, tolerations[i], "tolerationSeconds", pick(d, seconds...))
		}
	}
	command := fmt.Sprintf("kubectl patch pod %s -p '%s'", name, toJSON(object{"spec": object{"tolerations": tolerations}}))
	return action{at, object{"run": command}, func() {
		if _, err := r.Tracker().Get(podResource, "default", name); err == nil {
			utilruntime.Must(r.Tracker().Update(podResource, admitted(boundPod(name, spec["nodeName"].(string), tolerations)), "default"))
		}
	}}
}
