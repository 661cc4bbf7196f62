// Package goal reads and tests statements about a run, such as "web is never evicted".
// Lessons set them as goals, and a Scenario lists them under expect.
package goal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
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

	Object  string // the ID of the workload or schedule that it is about, or ""
	Unknown string // a clause on what is not modeled and could turn a pass round, or ""
	Invalid bool   // the statement itself is wrong
	// AnyPlacement is set if it was tried over several choices among tied nodes already.
	AnyPlacement bool
}

// form is one shape of statement. Words in capitals are blanks; a list or a date at the end takes the rest.
type form struct {
	pattern string
	test    func(c *check) (met bool, saw string)
}

type blanks struct {
	workload, schedule, word string
	count                    int
	duration                 time.Duration
	quantity                 kube.Quantity
	where                    *kube.Selector
	nodeNames                []string
	zone                     *time.Location // nil for the schedule's own
	clocks                   []string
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
	given := normalize(text)
	var zone *time.Location
	if last := len(given) - 1; last > 2 && given[last-1] == "in" && (slices.Contains(given, "fires") || slices.Contains(given, "fire")) {
		var err error
		zone, err = schedule.LoadZone(given[last])
		if err != nil {
			return nil, fmt.Errorf("%q is not a time zone such as Europe/Berlin or UTC", given[last])
		}
		given = given[:last-1]
	}
	var nearest string
	most := 0
	for i := range forms {
		matched, whole := match(patternWords[i], given)
		if whole {
			g := &Goal{Text: text, form: &forms[i], blank: blanks{zone: zone}}
			return g, g.blank.fillAll(patternWords[i], given)
		}
		if matched > most {
			nearest, most = forms[i].pattern, matched
		}
	}
	return nil, fmt.Errorf("%q is not a statement that can be checked. The nearest form is %q; docs/lessons.md lists them all",
		text, cmp.Or(nearest, forms[0].pattern))
}

// normalize splits a statement into words, with counts as the forms have them: "exactly once" is "exactly 1 times".
func normalize(text string) []string {
	normal := strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(text), "."), "`", "")), " ") + " "
	for _, same := range [][2]string{
		{" exactly once ", " exactly 1 times "}, {" exactly twice ", " exactly 2 times "}, {" 1 time ", " 1 times "},
		{" 1 running replica ", " 1 running replicas "}, {" 1 replica ", " 1 replicas "}, {" 1 Job ", " 1 Jobs "},
		{" 1 Ready node ", " 1 Ready nodes "}, {"every workload ", every + " "}, {"Every workload ", every + " "},
	} {
		normal = strings.ReplaceAll(normal, same[0], same[1])
	}
	return strings.Fields(normal)
}

// patternWords holds each form's pattern, split once.
var patternWords = func() (split [][]string) {
	for _, pattern := range Forms() {
		split = append(split, strings.Fields(pattern))
	}
	return split
}()

// match counts the fixed words that the statement has, and reports whether it has the whole form.
func match(pattern, given []string) (matched int, whole bool) {
	whole = len(given) == len(pattern) || len(given) > len(pattern) && slices.Contains([]string{"NODES", "DATE", "TIMES", "WEEKDAYS"}, pattern[len(pattern)-1])
	for i, word := range pattern {
		if !isBlank(word) && i < len(given) && strings.EqualFold(word, given[i]) {
			matched++
		} else if !isBlank(word) {
			whole = false
		}
	}
	return matched, whole
}

func (b *blanks) fillAll(pattern, given []string) (err error) {
	for i, word := range pattern {
		if isBlank(word) {
			value := given[i]
			if i == len(pattern)-1 {
				value = strings.Join(given[i:], " ")
			}
			err = cmp.Or(err, b.fill(word, value))
		}
	}
	return err
}

func isBlank(word string) bool { return unicode.IsUpper(rune(word[len(word)-1])) }

func (b *blanks) fill(blank, value string) (err error) {
	if len(splitList(value)) == 0 {
		return fmt.Errorf("%q cannot stand for %s", value, blank)
	}
	switch blank {
	case "WORKLOAD":
		b.workload = value
	case "SCHEDULE":
		b.schedule = value
	case "QUANTITY":
		b.quantity, err = kube.ParseQuantity(value)
	case "CLOCK":
		value, err = parseClock(value)
		b.clocks = append(b.clocks, value)
	case "CODE", "RESOURCE":
		b.word = value
	case "CAUSE":
		b.word = value
		if !slices.Contains(causes, value) {
			err = fmt.Errorf("%q is not a cause of eviction: those are %s", value, words.And(causes))
		}
	case "N":
		b.count, err = strconv.Atoi(value)
		if err != nil || b.count < 0 {
			err = fmt.Errorf("%q is not a count such as 3", value)
		}
	case "DURATION":
		b.duration, err = kube.ParseDuration(strings.TrimPrefix(value, "+"))
	case "NODES":
		b.word = value
		if strings.ContainsAny(value, "=!(") {
			b.where, err = kube.ParseSelector(value)
		} else {
			b.nodeNames = splitList(value)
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
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Expectations tests the statements under the Scenario's expect. One that cannot be read is not met.
func Expectations(run *result.Run) (results []Result) {
	reviews := reviews{}
	for _, text := range run.Spec().Expect {
		if g, err := Parse(text); err != nil {
			results = append(results, Result{Text: text, Saw: err.Error() + ".", Invalid: true})
		} else {
			results = append(results, g.check(run, reviews))
		}
	}
	return results
}
