package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var kuredFlags = []string{"reboot-days", "start-time", "end-time", "time-zone", "period"}

func kuredContainer(d *kube.DaemonSet) int {
	return slices.IndexFunc(d.Spec.Template.Spec.Containers, func(c kube.Container) bool { return strings.HasPrefix(kube.NameIn(c.Image), "kured") })
}

// KeepKuredFlags restores the flags that define kured's reboot window, from the container's command, arguments and environment. Decoding discards
// all of those, because they may contain secrets.
func KeepKuredFlags(d *kube.DaemonSet, written *tree.Node) {
	at := kuredContainer(d)
	if at < 0 {
		return
	}
	own, values := written.Find(tree.Index("spec.template.spec.containers", at)), map[string]string{}
	given := slices.Concat(own.Get("command").Items(), own.Get("args").Items())
	for i, word := range given {
		name, value, joined := strings.Cut(word.Text, "=")
		if !joined && i+1 < len(given) {
			value = given[i+1].Text
		}
		value = strings.Trim(value, `"'`)
		if name == "--reboot-days" && values[name] != "" {
			value = values[name] + "," + value
		}
		values[name] = value
	}
	kept := kube.Sleep{kube.Hidden}
	for _, flag := range kuredFlags {
		value := values["--"+flag]
		for _, variable := range own.Get("env").Items() {
			if variable.Value("name") == "KURED_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_")) {
				value = cmp.Or(value, variable.Value("value"))
			}
		}
		if value != "" {
			kept = append(kept, "--"+flag+"="+value)
		}
	}
	d.Spec.Template.Spec.Containers[at].Args = kept
}

// rebootWindow is kured's reboot window. kured checks the current day of the week, not the day on which the window opened.
type rebootWindow struct {
	days       []time.Weekday
	start, end time.Duration // These count from midnight. The end is exclusive.
	zone       *time.Location
}

const day = 24 * time.Hour

// readKured reads the reboot window. A bad flag is only a warning, because the DaemonSet is valid even though kured fails to start.
func readKured(d *kube.DaemonSet, r *Reading) {
	at := kuredContainer(d)
	if at < 0 {
		return
	}
	container, flags := &d.Spec.Template.Spec.Containers[at], map[string]string{}
	for _, word := range container.Args {
		name, value, _ := strings.Cut(word, "=")
		flags[strings.TrimPrefix(name, "--")] = value
	}
	path := tree.Index("spec.template.spec.containers", at) + ".command"
	w, err := parseRebootWindow(flags)
	if err != nil {
		r.warn(problem.Invalid, path, "kured can't start with these settings: %v.", err)
		return
	}
	if len(w.days) == 7 && w.end-w.start == day {
		r.note(problem.Assumed, path, "%s can reboot a node at any time, because it isn't restricted by `--reboot-days`, `--start-time` or `--end-time`.",
			words.Code(d.Metadata.Name))
		return
	}
	var names []string
	for _, weekday := range w.days {
		names = append(names, weekday.String()+"s")
	}
	clock := func(since time.Duration) string {
		return strings.TrimSuffix(time.Time{}.Add(since).Format("15:04:05"), ":00")
	}
	end := clock(w.end)
	if w.end%day == 0 {
		end = "24:00"
	}
	hours, days := "from "+clock(w.start)+" to "+end, " on "+words.And(names)
	length := w.end - w.start
	if len(w.days) == 7 {
		days = " every day"
	} else if length < 0 {
		hours = "before " + clock(w.end) + " and after " + clock(w.start)
		r.warn(problem.WindowWraps, path, "This window closes at midnight unless the next day is also in `--reboot-days`, because kured checks only the current day. "+
			"It is also open from the start of each listed day until `--end-time`.")
	}
	if period, err := time.ParseDuration(cmp.Or(flags["period"], "1h")); err == nil && (length+day-1)%day < period-1 {
		r.warn(problem.WindowShort, path, "kured can miss this %s window, because it checks for reboots only every %s. Use a shorter `--period`.",
			words.Duration((length+day)%day), words.Duration(period))
	}
	open := schedule.While(schedule.OnTheWall(schedule.NextFunc(w.nextTurn), w.zone), w.holds)
	open.In, open.Description = w.zone, fmt.Sprintf("Nodes can be rebooted %s%s", hours, days)
	open.Explained = []schedule.Field{
		{Name: "Days", Text: cmp.Or(flags["reboot-days"], "all"), Meaning: days[1:]},
		{Name: "Hours", Text: clock(w.start), Meaning: hours},
	}
	r.Timetables = append(r.Timetables, Timetable{Schedule: open, Path: path})
}

func parseRebootWindow(flags map[string]string) (w rebootWindow, err error) {
	listed := strings.Split(strings.ToLower(cmp.Or(flags["reboot-days"], "0,1,2,3,4,5,6")), ",")
	for i := range 7 {
		weekday := time.Weekday((i + 1) % 7)
		name, before := strings.ToLower(weekday.String()), len(listed)
		listed = slices.DeleteFunc(listed, func(text string) bool {
			return slices.Contains([]string{name[:2], name[:3], name, strconv.Itoa(int(weekday))}, text)
		})
		if len(listed) < before {
			w.days = append(w.days, weekday)
		}
	}
	if len(listed) > 0 {
		return w, errors.New("invalid weekday: " + listed[0] + ". Ranges aren't supported, so list the days with commas, as in `sat,sun`")
	}
	w.start, err = parseClock(cmp.Or(flags["start-time"], "0:00"))
	if err != nil {
		return w, err
	}
	w.end, err = parseClock(cmp.Or(flags["end-time"], "23:59:59"))
	if err != nil {
		return w, err
	}
	if w.end%time.Minute == time.Minute-time.Second || w.end == w.start { // The window includes its last second.
		w.end += time.Second
	}
	w.zone, err = schedule.LoadZone(flags["time-zone"])
	return w, err
}

func parseClock(text string) (time.Duration, error) {
	for _, layout := range []string{"15:04", "15:04:05", "03:04pm", "15", "3pm"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Sub(t.Truncate(day)), nil
		}
	}
	return 0, errors.New("invalid time format: " + text + ". Use a form such as `17:30`, `05:30pm` or `5pm`")
}

func (w rebootWindow) holds(at time.Time) bool {
	local := at.In(w.zone)
	hour, minute, second := local.Clock()
	since := time.Duration(hour*3600+minute*60+second) * time.Second
	within := w.start <= since && since < w.end || w.end < w.start && (w.start <= since || since < w.end)
	return within && slices.Contains(w.days, local.Weekday())
}

// nextTurn returns the next wall time at which the window can open or close.
func (w rebootWindow) nextTurn(after time.Time) (time.Time, bool) {
	midnight := after.Truncate(day)
	for _, since := range []time.Duration{min(w.start, w.end), max(w.start, w.end)} {
		if turn := midnight.Add(since); turn.After(after) {
			return turn, true
		}
	}
	return midnight.Add(day), true
}
