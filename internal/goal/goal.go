// Package goal reads and tests statements about a run, such as "web is never evicted".
// Lessons set them as goals, and a Scenario lists them under expect.
package goal

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

// Goal is a statement that has been understood.
type Goal struct {
	Text  string
	form  *form
	blank blanks
}

// Result says whether a goal is met, and what was seen.
type Result struct {
	Text string
	Met  bool
	Saw  string
}

// form is one shape of statement. Words in capitals are blanks; the last may take the rest of the statement.
type form struct {
	pattern string
	test    func(c *check) (met bool, saw string)
}

type blanks struct {
	workload, schedule, word string
	count                    int
	duration                 time.Duration
	where                    *kube.Selector
	day                      day
	times                    []string
	weekdays                 []time.Weekday
}

// Forms lists the patterns, for messages and for the manual.
func Forms() (patterns []string) {
	for _, f := range forms {
		patterns = append(patterns, f.pattern)
	}
	return patterns
}

// Parse reads a statement.
func Parse(text string) (*Goal, error) {
	normal := " " + strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(text), "."), "`", "")), " ") + " "
	for _, same := range [][2]string{{" once ", " 1 times "}, {" twice ", " 2 times "}, {" 1 time ", " 1 times "}, {" running replica ", " running replicas "}, {" 1 Job ", " 1 Jobs "}} {
		normal = strings.ReplaceAll(normal, same[0], same[1])
	}
	given := strings.Fields(normal)
	var nearest string
	most := 0
	for i := range forms {
		g := &Goal{Text: text, form: &forms[i]}
		matched, whole, err := g.match(given)
		if whole {
			return g, err
		}
		if matched > most {
			nearest, most = forms[i].pattern, matched
		}
	}
	return nil, fmt.Errorf("%q is not a statement that can be checked. The nearest form is %q; docs/lessons.md lists them all", text, cmp.Or(nearest, forms[0].pattern))
}

// match counts the fixed words that the statement has, and fills the blanks if it has the whole form.
func (g *Goal) match(given []string) (matched int, whole bool, err error) {
	pattern := strings.Fields(g.form.pattern)
	whole = len(given) == len(pattern) || len(given) > len(pattern) && isBlank(pattern[len(pattern)-1])
	for i, word := range pattern {
		if !isBlank(word) && i < len(given) && strings.EqualFold(word, given[i]) {
			matched++
		} else if !isBlank(word) {
			whole = false
		}
	}
	for i, word := range pattern {
		if whole && isBlank(word) {
			value := given[i]
			if i == len(pattern)-1 {
				value = strings.Join(given[i:], " ")
			}
			err = cmp.Or(err, g.blank.fill(word, value))
		}
	}
	return matched, whole, err
}

func isBlank(word string) bool { return word == strings.ToUpper(word) }

func (b *blanks) fill(blank, value string) (err error) {
	switch blank {
	case "WORKLOAD":
		b.workload = value
	case "SCHEDULE":
		b.schedule = value
	case "CODE":
		b.word = value
	case "N":
		if b.count, err = strconv.Atoi(value); err != nil {
			err = fmt.Errorf("%q is not a number", value)
		}
	case "DURATION":
		b.duration, err = kube.ParseDuration(value)
	case "NODES":
		if b.word = value; strings.ContainsAny(value, "=!(") {
			b.where, err = kube.ParseSelector(value)
		}
	case "DATE":
		b.day, err = parseDay(value)
	case "TIMES":
		b.times = splitList(value)
		for _, text := range b.times {
			_, bad := parseTime(text, time.UTC)
			err = cmp.Or(err, bad)
		}
	case "WEEKDAYS":
		b.weekdays, err = parseWeekdays(value)
	}
	return err
}

func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(strings.ReplaceAll(text, " and ", ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// check is a goal together with what its blanks name in one run.
type check struct {
	blanks
	run      *sim.Run
	subject  *sim.Workload
	pods     []*sim.Pod // the subject's; all, if the statement has none
	schedule *sim.Schedule
}

// Check tests the goal. A statement about something that is not there is not met.
func (g *Goal) Check(run *sim.Run) Result {
	c := &check{blanks: g.blank, run: run, pods: run.Pods}
	var names []string
	if name := g.blank.workload; name != "" {
		for _, w := range run.Roots() {
			if names = append(names, w.Name); c.subject == nil && (name == w.Name || name == w.Namespace+"/"+w.Name || name == w.Kind+"/"+w.Name) {
				c.subject = w
			}
		}
		if c.subject == nil {
			return Result{g.Text, false, "There is no workload named " + name + "." + words.DidYouMean(name, names)}
		}
		c.pods = nil
		for _, p := range run.Pods {
			if run.Root(p) == c.subject {
				c.pods = append(c.pods, p)
			}
		}
	}
	if name := g.blank.schedule; name != "" {
		for _, s := range run.Schedules {
			if names = append(names, s.Name); c.schedule == nil && (name == s.Name || strings.HasSuffix(s.ID, "/"+name)) {
				c.schedule = s
			}
		}
		if c.schedule == nil {
			return Result{g.Text, false, "There is no schedule named " + name + "." + words.DidYouMean(name, names)}
		}
	}
	met, saw := g.form.test(c)
	return Result{g.Text, met, saw + "."}
}

// Expectations tests the statements under the Scenario's expect. One that cannot be read is not met.
func Expectations(run *sim.Run) (results []Result) {
	for _, text := range run.Spec.Expect {
		if g, err := Parse(text); err != nil {
			results = append(results, Result{text, false, err.Error() + "."})
		} else {
			results = append(results, g.Check(run))
		}
	}
	return results
}
