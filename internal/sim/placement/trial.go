package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// trial is one node as it would be with some pods added or removed. Every filter can check a trial.
type trial struct {
	*host
	id int32

	podCount    int64
	stocks      []stock // by the index of the plan's need
	portClashes int64
	// The rest are changes to the counts of the node's domains.
	spread   []int64 // by hard constraint
	affinity affinityCounts

	added, removed []*Pod // kept only for a pod with volumes
	nominated      []*Pod // the pods nominated for the node that currently count
}

// load starts a trial with the node as it is.
func (a *attempt) load(t *trial, id int32) {
	t.host, t.id, t.nominated = a.hosts[id], id, t.nominated[:0]
	if a.volumes.active {
		t.added, t.removed = t.added[:0], t.removed[:0]
	}
	for _, load := range a.profile.load {
		load(a, t)
	}
}

// shift adds a pod to the trial's node. A sign of -1 removes it.
func (a *attempt) shift(t *trial, pod *Pod, sign int64) {
	for _, shift := range a.profile.shift {
		shift(a, t, pod.Shape, sign)
	}
	if a.volumes.active {
		t.move(pod, sign)
	}
}

func (a *attempt) checkWithPods(t *trial) (r reasons) {
	for _, check := range a.profile.checkWithPods {
		r |= check(a, t)
	}
	return r
}

// checkAmongPeers takes a trial, or nil for the node as it is.
func (a *attempt) checkAmongPeers(id int32, t *trial) (r reasons) {
	for _, check := range a.peerChecks {
		r |= check(a, id, t)
	}
	return r
}

func (a *attempt) check(t *trial) reasons {
	return (a.forPod(t.id, a.row(t.id).fixed) | a.checkWithPods(t) | a.checkAmongPeers(t.id, t)) & a.profile.enforced
}

// judge checks a trial twice, first with the node's nominated pods of equal or higher priority and then without them.
// If the first check fails, those pods stay in the trial until dismissNominated is called, so that the failure can be described.
func (a *attempt) judge(t *trial) reasons {
	for _, nominee := range t.nominees {
		if nominee.ID != a.pod.ID && nominee.Shape.priority >= a.shape.priority {
			t.nominated = append(t.nominated, nominee)
			a.shift(t, nominee, 1)
		}
	}
	if len(t.nominated) > 0 {
		if r := a.check(t); r != 0 {
			return r
		}
		a.dismissNominated(t)
	}
	return a.check(t)
}

func (a *attempt) dismissNominated(t *trial) {
	for _, nominee := range t.nominated {
		a.shift(t, nominee, -1)
	}
	t.nominated = t.nominated[:0]
}

// judgeNode checks a node as it is now, and leaves its state in the attempt's trial.
func (a *attempt) judgeNode(id int32) reasons {
	a.load(&a.trial, id)
	return a.judge(&a.trial)
}

// culprits lists the trial's pods that pass a test, for use in a sentence. It returns "" if there are none.
func (a *attempt) culprits(t *trial, test func(*Pod) bool) string {
	var pods []*Pod
	for _, r := range t.residents {
		if test(r.Pod) {
			pods = append(pods, r.Pod)
		}
	}
	return a.withNominated(a.mention(pods), t, test)
}

// withNominated extends a list of bound pods with the trial's nominated pods that pass a test.
func (a *attempt) withNominated(bound string, t *trial, test func(*Pod) bool) string {
	nominated := slices.DeleteFunc(slices.Clone(t.nominated), func(p *Pod) bool { return !test(p) })
	if len(nominated) == 0 {
		return bound
	}
	return words.Join(" and ", bound, a.mention(nominated)+" (nominated for this node)")
}

// mention sorts pods and lists them for use in a sentence, such as "2 `web` pods and `db-0`".
// It adds their namespace if they all share one that differs from that of the pod being scheduled.
func (a *attempt) mention(pods []*Pod) string {
	if len(pods) == 0 {
		return ""
	}
	slices.SortFunc(pods, func(a, b *Pod) int { return strings.Compare(a.Name, b.Name) })
	mentions := make([]words.Pod, len(pods))
	for i, p := range pods {
		mentions[i] = p.Mention()
	}
	list := words.Pods(mentions, 2)
	if namespace := pods[0].Shape.Namespace; namespace != a.shape.Namespace && namespace == pods[len(pods)-1].Shape.Namespace {
		return fmt.Sprintf("%s in namespace %s", list, words.Code(namespace))
	}
	return list
}
