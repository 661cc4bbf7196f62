package placement

// Most pods request only CPU and memory. If a pod differs from the previous one only in those amounts, its plan copies the previous
// rows and recomputes just the resource results. This file duplicates checkFit, rateFit and rateBalance for that case.
// The comparison tests against the real scheduler keep the two versions consistent.

func (p *plan) isUsualSize(shape *Shape, strategy string) bool {
	both := func(list []rated) bool { return len(list) == 2 && list[0].cpu && list[1].memory }
	return both(p.fitRated) && both(p.balanceRated) && p.fitRated[0].weight == p.fitRated[1].weight && strategy != capacityRatio && strategy != mostAllocated &&
		len(shape.Requests.others) == 0
}

// resizeRows recomputes the copied rows. It marks a row as stale if the node is full or needs the general calculation.
func (a *attempt) resizeRows() {
	rows := a.plan.rows
	for id := range rows {
		if r := &rows[id]; r.seen > a.stamps[id].changed && (r.refused&insufficient != 0 || !a.plan.rateUsual(a.hosts[id], r)) {
			r.seen = a.stamps[id].changed
		}
	}
}

// rateUsual scores a node that has room for the pod. It returns false if the node needs the general calculation.
func (p *plan) rateUsual(h *host, r *row) bool {
	cpu, memory := p.cpu, p.memory
	usedCPU, usedMemory := h.usedCPU.value(), h.usedMemory.value()
	if h.cpu <= 0 || h.memory <= 0 || cpu > h.cpu-usedCPU || memory > h.memory-usedMemory {
		return false
	}
	padded := p.fitRated
	freeCPU := h.cpu - min(plus(h.paddedCPU.value(), padded[0].request), h.cpu)
	freeMemory := h.memory - min(plus(h.paddedMemory.value(), padded[1].request), h.memory)
	r.fit = int16((percent(freeCPU, h.cpu) + percent(freeMemory, h.memory)) / 2)
	after := evennessOfTwo(float64(usedCPU+cpu)/float64(h.cpu), float64(usedMemory+memory)/float64(h.memory))
	r.balance = int16(50 + (50+after-evennessOfTwo(float64(usedCPU)/float64(h.cpu), float64(usedMemory)/float64(h.memory)))/2)
	return true
}
