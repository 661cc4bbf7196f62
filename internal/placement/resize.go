package placement

// Where no two pods are alike, most still differ only in their CPU and memory. The last plan's rows then need just those worked out again.
// This repeats checkFit, rateFit and rateBalance for that case, and the comparison with the real scheduler holds it to them.

func (a *attempt) isUsualSize() bool {
	p, strategy := a.plan, a.profile.strategy.Type
	both := func(list []rated) bool { return len(list) == 2 && list[0].cpu && list[1].memory }
	return both(p.fitRated) && both(p.balanceRated) && p.fitRated[0].weight == p.fitRated[1].weight && strategy != capacityRatio && strategy != mostAllocated &&
		len(a.shape.Requests.others) == 0
}

// resizeRows leaves to refresh each node that is out of the ordinary, or lacks room.
func (a *attempt) resizeRows() {
	rows, enforced := a.plan.rows, a.profile.enforced
	cpu, memory := a.shape.Requests.CPU, a.shape.Requests.Memory
	paddedCPU, paddedMemory := a.plan.fitRated[0].request, a.plan.fitRated[1].request
	for id := range rows {
		r, h := &rows[id], a.hosts[id]
		if r.seen <= a.stamps[id].changed {
			continue
		}
		usedCPU, usedMemory := h.usedCPU.value(), h.usedMemory.value()
		if h.cpu <= 0 || h.memory <= 0 || r.refused&insufficient != 0 || cpu > h.cpu-usedCPU || memory > h.memory-usedMemory {
			r.seen = a.stamps[id].changed
			continue
		}
		if r.refused&enforced&^notSelected != 0 {
			continue
		}
		freeCPU, freeMemory := h.cpu-min(plus(h.paddedCPU.value(), paddedCPU), h.cpu), h.memory-min(plus(h.paddedMemory.value(), paddedMemory), h.memory)
		r.fit = int32((percent(freeCPU, h.cpu) + percent(freeMemory, h.memory)) / 2)
		after := evennessOfTwo(float64(usedCPU+cpu)/float64(h.cpu), float64(usedMemory+memory)/float64(h.memory))
		r.balance = 50 + (50+after-evennessOfTwo(float64(usedCPU)/float64(h.cpu), float64(usedMemory)/float64(h.memory)))/2
	}
}
