package placement

import "slices"

// trial is one node as it would be with some pods added or taken off. Every filter can judge one.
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
	nominated      []*Pod // those of the node's nominees that are counted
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

// shift puts a pod on the trial's node, or with a sign of -1 takes it off.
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

// judge checks a trial with the pods nominated to its node that rank as high, and then without them.
// If it fails with them, they stay in the trial until dismissed, so that the failure can be described.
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

// judgeNode judges a node as it is, and leaves the outcome in the attempt's trial.
func (a *attempt) judgeNode(id int32) reasons {
	a.load(&a.trial, id)
	return a.judge(&a.trial)
}

// culprits names the trial's pods that pass a test, for a message.
func (t *trial) culprits(test func(*Shape) bool) []string {
	var names []string
	for _, r := range t.residents {
		if test(r.Shape) {
			names = append(names, r.Name)
		}
	}
	for _, nominee := range t.nominated {
		if test(nominee.Shape) {
			names = append(names, nominee.Name+" (nominated)")
		}
	}
	slices.Sort(names)
	return names
}
