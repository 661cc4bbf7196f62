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

	guests []*Pod // the nominated pods that are counted
}

// load starts a trial with the node as it is.
func (a *attempt) load(t *trial, id int32) {
	h := a.hosts[id]
	t.host, t.id, t.podCount, t.portClashes = h, id, int64(len(h.residents)), clashes(a.shape.ports, h.ports)
	t.affinity, t.stocks, t.spread, t.guests = affinityCounts{}, t.stocks[:0], t.spread[:0], t.guests[:0]
	for _, need := range a.plan.needs {
		capacity, used := h.holding(need.resource)
		t.stocks = append(t.stocks, stock{need.value, capacity, used})
	}
	for range a.plan.hard {
		t.spread = append(t.spread, 0)
	}
}

// shift puts a pod on the trial's node, or with a sign of -1 takes it off.
func (a *attempt) shift(t *trial, s *Shape, sign int64) {
	t.podCount += sign
	for i, need := range a.plan.needs {
		t.stocks[i].used.add(sign * s.Requests.Get(need.resource))
	}
	t.portClashes += sign * clashes(a.shape.ports, s.ports)
	a.shiftSpread(t, s, sign)
	a.shiftAffinity(t, s, sign)
}

func (a *attempt) check(t *trial) reasons {
	r := a.forPod(t.id, a.row(t.id).fixed) | t.checkPorts() | t.checkFit() | a.checkSpread(t.id, t.spread) | a.checkPodAffinity(t.id, t.affinity)
	return r & a.profile.enforced
}

// judge checks a trial with the pods nominated to its node that rank as high, and then without them.
// If it fails with them, they stay in the trial until dismissed, so that the failure can be described.
func (a *attempt) judge(t *trial) reasons {
	for _, nominee := range t.nominees {
		if nominee.ID != a.pod.ID && nominee.Shape.priority >= a.shape.priority {
			t.guests = append(t.guests, nominee)
			a.shift(t, nominee.Shape, 1)
		}
	}
	if len(t.guests) > 0 {
		if r := a.check(t); r != 0 {
			return r
		}
		a.dismissGuests(t)
	}
	return a.check(t)
}

func (a *attempt) dismissGuests(t *trial) {
	for _, guest := range t.guests {
		a.shift(t, guest.Shape, -1)
	}
	t.guests = t.guests[:0]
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
	for _, guest := range t.guests {
		if test(guest.Shape) {
			names = append(names, guest.Name+" (nominated)")
		}
	}
	slices.Sort(names)
	return names
}
