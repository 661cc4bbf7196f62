package cluster

import (
	"container/heap"
	"iter"
)

// Rank orders timers that are due together: what the Scenario says comes before what follows from it.
type Rank uint8

// The ranks, first to last.
const (
	StepsEnd Rank = iota
	StepsBegin
	MachinesBoot
	HeartbeatsArrive
	NodesAreChecked
	PodsStart
	PodsFinish
	PodsStop
	PodsAreEvicted
	GarbageIsCollected
	WorkloadsWake
	ClientsRetry
	ControlPlaneRolls
)

// Alarm is one kind of timer. It is an index, so that the timers of a fork ring in the fork's controllers.
type Alarm uint8

type alarm struct {
	rank  Rank
	ring  func(id int)
	owner Controller // nil for the workloads' queue
}

// Timer is never removed: its handler checks whether it is still wanted.
type Timer struct {
	At Time
	ID int

	Alarm  Alarm
	rank   Rank
	serial int
}

// NewAlarm makes a kind of timer. A controller calls it from Watch.
func (c *Cluster) NewAlarm(rank Rank, ring func(id int)) Alarm {
	c.alarms = append(c.alarms, alarm{rank: rank, ring: ring})
	return Alarm(len(c.alarms) - 1)
}

// SetTimer has the alarm ring with that ID at a moment, unless that is Never.
func (c *Cluster) SetTimer(alarm Alarm, at Time, id int) {
	if at != Never {
		c.timers.serial++
		heap.Push(&c.timers, Timer{max(at, c.Now), id, alarm, c.alarms[alarm].rank, c.timers.serial})
	}
}

// NextTimer is when the next one is due, or Never.
func (c *Cluster) NextTimer() Time {
	if len(c.timers.heap) == 0 {
		return Never
	}
	return c.timers.heap[0].At
}

// Timers yields those that have yet to ring, in no order, each with the controller that set it.
// That is nil for a timer that wakes the workload with its ID.
func (c *Cluster) Timers() iter.Seq2[Timer, Controller] {
	return func(yield func(Timer, Controller) bool) {
		for _, t := range c.timers.heap {
			if !yield(t, c.alarms[t.Alarm].owner) {
				return
			}
		}
	}
}

// FireTimer rings one timer that is due, if there is any.
func (c *Cluster) FireTimer() bool {
	if c.NextTimer() > c.Now {
		return false
	}
	t := heap.Pop(&c.timers).(Timer)
	c.alarms[t.Alarm].ring(t.ID)
	return true
}

type timerQueue struct {
	heap   []Timer
	serial int
}

func (q *timerQueue) Len() int { return len(q.heap) }

func (q *timerQueue) Swap(i, j int) { q.heap[i], q.heap[j] = q.heap[j], q.heap[i] }

func (q *timerQueue) Push(t any) { q.heap = append(q.heap, t.(Timer)) }

func (q *timerQueue) Pop() any {
	last := q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	return last
}

func (q *timerQueue) Less(i, j int) bool {
	a, b := &q.heap[i], &q.heap[j]
	switch {
	case a.At != b.At:
		return a.At < b.At
	case a.rank != b.rank:
		return a.rank < b.rank
	case a.rank == StepsBegin:
		return a.ID < b.ID
	}
	return a.serial < b.serial
}
