// Package goal parses and checks statements about a simulation, such as "web is never evicted".
// Lessons use them as goals, and a Scenario lists them under expect.
package goal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Goal is a parsed statement.
type Goal struct {
	Text  string
	form  *form
	blank blanks
}

// Result says whether a goal is met, and what happened in the simulation. Saw and Unknown are whole sentences with names marked as code.
type Result struct {
	Text string
	Met  bool
	Saw  string

	Object  string // This is the ID of the workload or schedule that the statement is about, or "".
	Unknown string // This names something that is not modeled and could make a passing statement fail. It is usually "".
	Invalid bool   // This is set if the statement itself has an error.
	// AnyPlacement is set if the check has considered every placement that the pods' rules allow.
	AnyPlacement bool
	// Luck is set if the statement is met, but fails in one of those placements.
	Luck *assess.Row
}

// form is one kind of statement. Its pattern has fixed words and blanks, such as WORKLOAD, for the author to fill in.
type form struct {
	pattern string
	test    func(c *check) (met bool, saw string)
}

// blanks holds the values that a statement gives for the blanks of its form.
type blanks struct {
	workload, schedule, word string
	count                    int
	cause                    cause
	duration                 time.Duration
	quantity                 kube.Quantity
	where                    *kube.Selector
	nodeNames                []string
	zone                     *time.Location // If this is nil, the schedule's own time zone is used.
	clocks                   []string
	day                      day
	times                    []string
	weekdays                 []time.Weekday
}

// Forms lists the pattern of every form. It leaves out the older wordings, which still parse.
func Forms() (patterns []string) {
	for _, f := range forms {
		patterns = append(patterns, f.pattern)
	}
	return patterns
}

// Parse parses a statement. Use Explain to show its error to a user.
func Parse(text string) (*Goal, error) {
	given := normalize(text)
	var zone *time.Location
	if last := len(given) - 1; last > 2 && given[last-1] == "in" && (slices.Contains(given, "fires") || slices.Contains(given, "fire")) {
		var err error
		zone, err = schedule.LoadZone(given[last])
		if err != nil {
			return nil, notValid(given[last], "time zone", "Use a name such as `Europe/Berlin` or `UTC`")
		}
		given = given[:last-1]
	}
	var nearest string
	most := 0
	for _, w := range wordings {
		matched, whole := match(w.words, given)
		if whole {
			g := &Goal{Text: text, form: w.form, blank: blanks{zone: zone}}
			return g, g.blank.fillAll(w.words, given)
		}
		if matched > most {
			nearest, most = w.form.pattern, matched
		}
	}
	advice := "See `docs/lessons.md` for the list of statements"
	if nearest != "" {
		advice = fmt.Sprintf("Did you mean %s? %s", words.Code(nearest), advice)
	}
	return nil, notValid(words.Plain(text), "statement", advice)
}

func notValid(value, noun, advice string) error {
	return fmt.Errorf("%s is not a valid %s. %s", words.Code(value), noun, advice)
}

// Explain turns an error from Parse into whole sentences.
func Explain(err error) string { return words.Sentence(words.Capital(err.Error())) }

// normalize splits a statement into words, and rewrites counts and articles to match the patterns. For example, "exactly once" becomes "exactly 1 times".
func normalize(text string) []string {
	normal := strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(text), "."), "`", "")), " ") + " "
	for _, same := range [][2]string{
		{" exactly once ", " exactly 1 times "}, {" exactly twice ", " exactly 2 times "}, {" 1 time ", " 1 times "},
		{" 1 running replica ", " 1 running replicas "}, {" 1 replica ", " 1 replicas "}, {" 1 Job ", " 1 Jobs "},
		{" 1 Ready node ", " 1 Ready nodes "}, {"every workload ", every + " "}, {"Every workload ", every + " "},
		{" survives an ", " survives a "},
	} {
		normal = strings.ReplaceAll(normal, same[0], same[1])
	}
	return strings.Fields(normal)
}

// wording is one way to write a form, split into words.
type wording struct {
	form  *form
	words []string
}

// wordings lists the pattern of each form, followed by its older wording if it has one.
var wordings = func() (all []wording) {
	for i, f := range forms {
		all = append(all, wording{&forms[i], strings.Fields(f.pattern)})
		if older := olderWordings[f.pattern]; older != "" {
			all = append(all, wording{&forms[i], strings.Fields(older)})
		}
	}
	return all
}()

// longBlanks are the blanks that can take several words when they end a statement.
var longBlanks = []string{"NODES", "DATE", "TIMES", "WEEKDAYS", "CAUSE"}

// match counts the pattern's fixed words that are in the statement, and reports whether the whole pattern matches.
func match(pattern, given []string) (matched int, whole bool) {
	whole = len(given) == len(pattern) || len(given) > len(pattern) && slices.Contains(longBlanks, pattern[len(pattern)-1])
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

// isBlank reports whether a word of a pattern is a blank. Blanks are in capitals, and so is the fixed word PDB.
func isBlank(word string) bool { return word != "PDB" && unicode.IsUpper(rune(word[len(word)-1])) }

func (b *blanks) fill(blank, value string) (err error) {
	if len(splitList(value)) == 0 {
		return fmt.Errorf("%s is not a valid value for %s", words.Code(value), words.Code(blank))
	}
	switch blank {
	case "WORKLOAD":
		b.workload = value
	case "SCHEDULE":
		b.schedule = value
	case "QUANTITY":
		b.quantity, err = kube.ParseQuantity(value)
		if err != nil {
			err = notValid(value, "quantity", "Use a value such as `500m` or `2Gi`")
		}
	case "CLOCK":
		value, err = parseClock(value)
		b.clocks = append(b.clocks, value)
	case "CODE", "RESOURCE":
		b.word = value
	case "CAUSE":
		b.cause, err = parseCause(value)
	case "N":
		b.count, err = strconv.Atoi(value)
		if err != nil || b.count < 0 {
			err = notValid(value, "count", "Use a whole number such as `3`")
		}
	case "DURATION":
		b.duration, err = kube.ParseDuration(strings.TrimPrefix(value, "+"))
		if err != nil {
			err = notValid(value, "duration", fmt.Sprintf("Use a value from 0s to %s, such as `90s` or `5m40s`", words.Duration(kube.Longest)))
		}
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

// Expectations checks the statements in the Scenario's expect list. A statement that doesn't parse is not met.
func Expectations(run *result.Run) (results []Result) {
	shared := assessments{}
	for _, text := range run.Spec().Expect {
		if g, err := Parse(text); err != nil {
			results = append(results, Result{Text: text, Saw: Explain(err), Invalid: true})
		} else {
			results = append(results, g.check(run, shared))
		}
	}
	return results
}
