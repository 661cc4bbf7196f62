package printed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Clock is what a description shows about the time at which it was printed.
type Clock struct {
	// Taken is the earliest time at which the description can have been printed. It is zero if the description has no timestamps.
	Taken time.Time
	// DeletesIn is how long after the printing the object's deletionTimestamp is. It is nil unless the object is Terminating.
	DeletesIn *time.Duration
}

// DeletionTimestamp returns the timestamp of a Terminating object, given the earliest time at which the whole paste can have been printed.
func (c Clock) DeletionTimestamp(taken time.Time) *tree.Node {
	at := time.Unix(0, 0)
	if !taken.IsZero() {
		at = taken.Add(*c.DeletesIn)
	}
	return tree.Str(at.UTC().Format(time.RFC3339))
}

// timeWords is the number of words in a timestamp such as "Mon, 01 Mar 2027 09:00:00 +0000".
const timeWords = 6

func parseMoment(text string) time.Time {
	at, _ := time.ParseInLocation(time.RFC1123Z, text, time.UTC) // Anything else is treated like a time that is not set.
	return at
}

func moment(f *field) *tree.Node { return f.moment(f.text()) }

func (f *field) moment(text string) *tree.Node {
	at := parseMoment(text)
	if at.IsZero() {
		return nil
	}
	return f.say(at.UTC().Format(time.RFC3339))
}

// parseAge reads an age as kubectl prints it, such as 2m14s or 3y12d. kubectl rounds an age down.
func parseAge(text string) (age time.Duration, known bool) {
	const year, oldest = 365 * 24 * time.Hour, 100
	if count, rest, found := strings.Cut(text, "y"); found {
		years, err := strconv.Atoi(count)
		if err != nil || years < 0 || years > oldest {
			return 0, false
		}
		age, text = time.Duration(years)*year, cmp.Or(rest, "0s")
	}
	rest, err := kube.ParseDuration(text)
	return age + rest, err == nil
}

// eventAge returns the age of the first event with that reason. For an event that has been repeated, it is the age of the first occurrence.
func eventAge(d *field, reason string) (age time.Duration, known bool) {
	for _, event := range d.get("Events").lines() {
		if cells := strings.Fields(event.line); len(cells) > 2 && cells[1] == reason {
			if len(cells) > 5 && cells[4] == "over" {
				return parseAge(strings.TrimSuffix(cells[5], ")"))
			}
			return parseAge(cells[2])
		}
	}
	return 0, false
}

func clockOf(d *field) (c Clock) {
	see := func(at time.Time) {
		if at.After(c.Taken) {
			c.Taken = at
		}
	}
	started := parseMoment(d.get("Start Time").text())
	if age, known := eventAge(d, "Scheduled"); known && !started.IsZero() { // A kubelet starts a pod as soon as it is scheduled.
		see(started.Add(age))
	}
	for _, f := range d.descendants() {
		if slices.Contains([]string{"CreationTimestamp", "Start Time", "Started", "Finished", "RenewTime", "Completed At", "Last Schedule Time"}, f.key) {
			see(parseMoment(f.value))
		}
	}
	status := d.get("Status").text()
	if !strings.HasPrefix(status, "Terminating") {
		return c
	}
	// kubectl prints how long ago the grace period ended, or <invalid> until it has. The kubelet logs Killing when the grace period begins.
	overdue, hasEnded := parseAge(between(status, "(lasts ", ")"))
	grace, _ := parseAge(d.get("Termination Grace Period").text())
	spent, _ := eventAge(d, "Killing")
	c.DeletesIn = new(-overdue)
	if !hasEnded && spent < grace {
		c.DeletesIn = new(grace - spent)
	}
	return c
}

// terminates gives a Terminating object its deletionTimestamp, and reports whether the object is Terminating.
func (d *description) terminates() bool {
	if d.DeletesIn != nil {
		d.put("metadata.deletionTimestamp", d.get("Status").place(d.DeletionTimestamp(d.Taken)))
	}
	return d.DeletesIn != nil
}
