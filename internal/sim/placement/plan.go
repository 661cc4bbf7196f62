package placement

// plan caches the filter results and scores that depend on a single node. Similar pods share a plan.
type plan struct {
	shape *Shape     // the last shape that used the plan
	rows  []row      // by node ID
	short []shortage // by node ID, up to the last node with insufficient resources
	needs []amount

	fitRated, balanceRated []rated

	hard, soft []constraint // the shape's topology spread constraints

	softTaints  bool  // Some node has had an untolerated PreferNoSchedule taint.
	usual       bool  // see isUsualSize
	cpu, memory int64 // the shape's requests

	dryRuns dryRuns
}

// row holds a plan's results for one node. Every attempt reads all rows, so it is kept small.
type row struct {
	seen int32 // the cluster's clock, plus one, when it was filled in

	fixed   reasons // the reasons that depend only on the Node object
	refused reasons // the fixed reasons, plus those that depend on the node's pods
	// nominees is set if pods are nominated for the node. The cached reasons are then not enough.
	nominees bool

	// These are raw scores.
	softTaints, fit, balance int16
	preference               int32
}

const maxPlans = 64

func (a *attempt) choosePlan() {
	c, shape := a.Cluster, a.shape
	at := 0
	for at < len(c.plans) && (c.plans[at].memory != shape.Requests.Memory || c.plans[at].cpu != shape.Requests.CPU || !c.plans[at].serves(a)) {
		at++
	}
	if at == len(c.plans) {
		var like *plan
		if at > 0 && c.plans[0].servesButForSize(a) {
			like = c.plans[0]
		}
		if at < maxPlans {
			c.plans = append(c.plans, &plan{})
		} else {
			at--
		}
		*c.plans[at] = plan{
			rows: c.plans[at].rows[:0], needs: a.profile.needs(shape), cpu: shape.Requests.CPU, memory: shape.Requests.Memory,
			fitRated:     ratedResources(a.profile.strategy.Resources, &shape.paddedIncoming),
			balanceRated: ratedResources(a.profile.balanced, &shape.Requests),
		}
		a.plan = c.plans[at]
		a.plan.usual = a.plan.isUsualSize(shape, a.profile.strategy.Type)
		if like != nil && a.plan.usual {
			a.plan.rows, a.plan.softTaints = append(a.plan.rows, like.rows...), like.softTaints
			a.resizeRows()
		}
	}
	p := c.plans[at]
	copy(c.plans[1:], c.plans[:at])
	c.plans[0], a.plan = p, p
	p.rows = append(p.rows, make([]row, len(c.hosts)-len(p.rows))...)
	if p.shape != shape {
		p.shape = shape
		p.hard, p.soft = a.spreadConstraints()
	}
}

// serves reports whether the plan's rows are valid for the attempt's pod. The pods' labels may differ, as they do in a StatefulSet.
func (p *plan) serves(a *attempt) bool {
	return p.shape == a.shape || requestAlike(p.shape, a.shape) && p.servesButForSize(a)
}

func (p *plan) servesButForSize(a *attempt) bool {
	for _, alike := range a.profile.alike {
		if !alike(p.shape, a.shape) {
			return false
		}
	}
	return p.shape.Spec.SchedulerName == a.shape.Spec.SchedulerName
}

// row returns a node's row, and refreshes it first if it is stale.
func (a *attempt) row(id int32) *row {
	r := &a.plan.rows[id]
	if r.seen <= a.stamps[id].changed {
		a.refresh(id, r)
	}
	return r
}

func (a *attempt) refresh(id int32, r *row) {
	h := a.hosts[id]
	if r.seen <= a.stamps[id].replaced {
		r.fixed = 0
		for _, check := range a.profile.checkNode {
			r.fixed |= check(a, h)
		}
		r.softTaints, r.preference = int16(a.countSoftTaints(h)), a.sumPreferences(h)
		a.plan.softTaints = a.plan.softTaints || r.softTaints > 0
	}
	t := &a.spare
	a.load(t, id)
	r.seen, r.nominees = a.clock+1, len(h.nominees) > 0
	r.refused = r.fixed | a.checkWithPods(t)
	if r.refused&insufficient != 0 {
		a.plan.short = append(a.plan.short, make([]shortage, max(0, int(id)+1-len(a.plan.short)))...)
		a.plan.short[id] = a.shortage(t)
	}
	// Score the node even if it fails node affinity, because a DaemonSet's pod replaces that affinity and may still pass.
	if r.refused&a.profile.enforced&^notSelected == 0 && (!a.plan.usual || !a.plan.rateUsual(h, r)) {
		r.fit, r.balance = int16(a.rateFit(h)), int16(a.rateBalance(h))
	}
}
