package cluster

import (
	"container/heap"
	"iter"
)

// Rank orders timers that fire at the same time. The Scenario's events come before their consequences.
type Rank uint8

// These are the ranks, from first to last.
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

// Alarm is one kind of timer. It is an index rather than a function, so that a fork's timers call the fork's controllers.
type Alarm uint8

type alarm struct {
	rank  Rank
	ring  func(id int)
	owner Controller // nil for the workloads' queue
}

// Timer is a pending call to an alarm. Timers can't be canceled, so each handler checks whether its timer still applies.
type Timer struct {
	At Time
	ID int

	Alarm  Alarm
	rank   Rank
	serial int
}

// NewAlarm registers a kind of timer. A controller calls it from Watch.
func (c *Cluster) NewAlarm(rank Rank, ring func(id int)) Alarm {
	c.alarms = append(c.alarms, alarm{rank: rank, ring: ring})
	return Alarm(len(c.alarms) - 1)
}

// SetTimer schedules a call to the alarm with that ID. It does nothing if the time is Never.
func (c *Cluster) SetTimer(alarm Alarm, at Time, id int) {
	if at != Never {
		c.timers.serial++
		heap.Push(&c.timers, Timer{max(at, c.Now), id, alarm, c.alarms[alarm].rank, c.timers.serial})
	}
}

// NextTimer returns when the next timer fires, or Never.
func (c *Cluster) NextTimer() Time {
	if len(c.timers.heap) == 0 {
		return Never
	}
	return c.timers.heap[0].At
}

// Timers yields the pending timers in no particular order, each with the controller that set it.
// The controller is nil for a timer that wakes the workload with the timer's ID.
func (c *Cluster) Timers() iter.Seq2[Timer, Controller] {
	return func(yield func(Timer, Controller) bool) {
		for _, t := range c.timers.heap {
			if !yield(t, c.alarms[t.Alarm].owner) {
				return
			}
		}
	}
}

// FireTimer fires one timer whose time has come, and reports whether there was one.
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
