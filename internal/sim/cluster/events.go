package cluster

import (
	"iter"
	"slices"
)

// Event is a line of the event log.
type Event struct {
	At                      Time
	Object, Reason, Message string
	Warning                 bool
}

// Entry is how the log keeps one.
type Entry struct {
	At      Time
	subject int32 // a place in Worded, or what the wording is about
	wording int32 // counted from 1, or 0 if it has its own words
}

// Wording makes an Event when it is read. It is for those that every Job has, which are most of a long run's.
type Wording struct {
	Reason string
	Say    func(r *Record, id int) (object, message string)
}

// Log adds a Normal event.
func (c *Cluster) Log(object, reason, message string) {
	c.log(Event{c.Now, object, reason, message, false})
}

// Warn adds a Warning event.
func (c *Cluster) Warn(object, reason, message string) {
	c.log(Event{c.Now, object, reason, message, true})
}

func (c *Cluster) log(e Event) {
	c.Events, c.Worded = append(c.Events, Entry{At: c.Now, subject: int32(len(c.Worded))}), append(c.Worded, e)
}

// Log adds a Normal event about the pod or the workload with that ID.
func (w *Wording) Log(c *Cluster, id int) {
	at := slices.Index(c.wordings, w)
	if at < 0 {
		at, c.wordings = len(c.wordings), append(c.wordings, w)
	}
	c.Events = append(c.Events, Entry{c.Now, int32(id), int32(at + 1)})
}

// Event words an entry.
func (r *Record) Event(entry Entry) Event {
	if entry.wording == 0 {
		return r.Worded[entry.subject]
	}
	w := r.wordings[entry.wording-1]
	object, message := w.Say(r, int(entry.subject))
	return Event{At: entry.At, Object: object, Reason: w.Reason, Message: message}
}

// AllEvents words the whole log, in order.
func (r *Record) AllEvents() iter.Seq2[int, Event] {
	return func(yield func(int, Event) bool) {
		for i, entry := range r.Events {
			if !yield(i, r.Event(entry)) {
				return
			}
		}
	}
}
