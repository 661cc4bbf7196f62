package sim

import "container/heap"

// timerKind also ranks timers that are due together: what the Scenario says comes before what follows from it.
type timerKind uint8

const (
	stepEnds timerKind = iota
	stepBegins
	nodeRebooted
	nodeHeard
	nodeDue
	podFinishes
	podStops
	podEvicted
	nodeCollected
	workloadDue
	drainDue
	profileLands
)

// timer is never removed: its handler checks whether it is still wanted.
type timer struct {
	at     Time
	kind   timerKind
	serial int
	id     int
}

type timerQueue struct {
	heap   []timer
	serial int
}

func (q *timerQueue) Len() int      { return len(q.heap) }
func (q *timerQueue) Swap(i, j int) { q.heap[i], q.heap[j] = q.heap[j], q.heap[i] }
func (q *timerQueue) Push(t any)    { q.heap = append(q.heap, t.(timer)) }

func (q *timerQueue) Pop() any {
	last := q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	return last
}

func (q *timerQueue) Less(i, j int) bool {
	a, b := &q.heap[i], &q.heap[j]
	switch {
	case a.at != b.at:
		return a.at < b.at
	case a.kind != b.kind:
		return a.kind < b.kind
	case a.kind == stepBegins:
		return a.id < b.id
	}
	return a.serial < b.serial
}

func (q *timerQueue) next() Time {
	if len(q.heap) == 0 {
		return Never
	}
	return q.heap[0].at
}

func (r *Run) setTimer(at Time, kind timerKind, id int) {
	if at != Never {
		r.timers.serial++
		heap.Push(&r.timers, timer{max(at, r.Now), kind, r.timers.serial, id})
	}
}

// fireTimer handles one timer that is due, if there is any.
func (r *Run) fireTimer() bool {
	if r.timers.next() > r.Now {
		return false
	}
	switch t := heap.Pop(&r.timers).(timer); t.kind {
	case stepBegins:
		r.beginStep(t.id)
	case stepEnds:
		r.endStep(t.id)
	case nodeRebooted:
		r.finishReboot(r.Nodes[t.id])
	case nodeHeard:
		r.hearLateHeartbeat(r.Nodes[t.id])
	case nodeDue:
		r.lifecycle.due = true
	case podFinishes:
		r.finishIfDue(r.Pods[t.id])
	case podStops:
		r.stopIfDue(r.Pods[t.id])
	case podEvicted:
		r.evictIfDue(r.Pods[t.id])
	case nodeCollected:
		r.collectOrphans(r.Nodes[t.id])
	case workloadDue:
		r.wakeIfDue(r.Workloads[t.id])
	case drainDue:
		r.retryDrain(r.Drains[t.id])
	case profileLands:
		r.landProfile()
	}
	return true
}
