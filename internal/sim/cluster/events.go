package cluster

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// EventLog holds the events of a simulation, in order.
type EventLog struct {
	entries  []entry
	worded   []history.Event // the events whose messages are stored
	wordings []*Wording
}

type entry struct {
	at      Time
	subject int32 // an index into worded, or the ID to pass to the Wording
	wording int32 // an index into wordings plus one, or 0 if the message is stored
}

// Wording builds an event's message when it is read, to save memory. It is used for the routine events of Jobs, which dominate a long simulation.
type Wording struct {
	Reason string
	Say    func(c *Cluster, id int) (object, message string)
}

// Len is the number of events.
func (l *EventLog) Len() int { return len(l.entries) }

// Worded returns the number of events whose messages are stored. Those use more memory.
func (l *EventLog) Worded() int { return len(l.worded) }

// TimeOf is when an event happened.
func (l *EventLog) TimeOf(index int) Time { return l.entries[index].at }

func (l *EventLog) fork() EventLog {
	return EventLog{slices.Clip(l.entries), slices.Clip(l.worded), slices.Clip(l.wordings)}
}

// Event returns the event at an index of the log.
func (c *Cluster) Event(index int) history.Event {
	e := c.Events.entries[index]
	if e.wording == 0 {
		return c.Events.worded[e.subject]
	}
	w := c.Events.wordings[e.wording-1]
	object, message := w.Say(c, int(e.subject))
	return history.Event{At: e.at, Object: object, Reason: w.Reason, Message: message}
}

// Log adds a Normal event.
func (c *Cluster) Log(object, reason, message string) {
	c.AddEvent(history.Event{Object: object, Reason: reason, Message: message})
}

// Warn adds a Warning event.
func (c *Cluster) Warn(object, reason, message string) {
	c.AddEvent(history.Event{Object: object, Reason: reason, Message: message, Warning: true})
}

// AddEvent adds an event of any type at the current time.
func (c *Cluster) AddEvent(e history.Event) {
	log := &c.Events
	e.At = c.Now
	log.entries, log.worded = append(log.entries, entry{at: c.Now, subject: int32(len(log.worded))}), append(log.worded, e)
}

// Log adds a Normal event about the pod or the workload with that ID.
func (w *Wording) Log(c *Cluster, id int) {
	log := &c.Events
	at := slices.Index(log.wordings, w)
	if at < 0 {
		at, log.wordings = len(log.wordings), append(log.wordings, w)
	}
	log.entries = append(log.entries, entry{c.Now, int32(id), int32(at + 1)})
}
