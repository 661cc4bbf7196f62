package schedule

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// unit is the kind of value in one field of an expression.
type unit struct {
	kind      unitKind
	name      string
	low, high int
	word      func(int) string // This returns the English name of a value. It is nil if values have no names.
}

// unitKind distinguishes the two day fields from the other fields.
type unitKind uint8

const (
	otherUnit unitKind = iota
	dayOfMonth
	dayOfWeek
)

var (
	secondUnit     = unit{otherUnit, "second", 0, 59, nil}
	minuteUnit     = unit{otherUnit, "minute", 0, 59, nil}
	hourUnit       = unit{otherUnit, "hour", 0, 23, nil}
	dayUnit        = unit{dayOfMonth, "day of month", 1, 31, nil}
	monthUnit      = unit{otherUnit, "month", 1, 12, monthName}
	weekdayUnit    = unit{dayOfWeek, "day of week", 0, 6, weekdayName}
	awsWeekdayUnit = unit{dayOfWeek, "day of week", 1, 7, func(n int) string { return weekdayName(n - 1) }}
	yearUnit       = unit{otherUnit, "year", 1970, 2999, nil}
)

// These are the positions of the five Kubernetes fields.
const (
	minuteField = iota
	hourField
	dayField
	monthField
	weekdayField
)

var cronUnits = [...]*unit{&minuteUnit, &hourUnit, &dayUnit, &monthUnit, &weekdayUnit}

func monthName(n int) string   { return time.Month(n).String() }
func weekdayName(n int) string { return time.Weekday(n % 7).String() }

func (u unit) all() set  { return between(u.low, u.high) }
func (u unit) size() int { return u.high - u.low + 1 }

func (u unit) selectsDays() bool { return u.kind != otherUnit }

func (u unit) abbreviation(n int) string { return strings.ToUpper(u.word(n)[:3]) }

func (u unit) rule() string {
	rule := fmt.Sprintf("The %s field accepts %d to %d", u.name, u.low, u.high)
	if u.word != nil {
		rule += fmt.Sprintf(", or `%s` to `%s`", u.abbreviation(u.low), u.abbreviation(u.high))
	}
	return rule + "."
}

func (u unit) value(text string) (int, bool) {
	for n := u.low; u.word != nil && n <= u.high; n++ {
		if strings.EqualFold(text, u.word(n)[:3]) {
			return n, true
		}
	}
	n, ok := number(text)
	return n, ok && n >= u.low && n <= u.high
}

// parse parses a list of values, ranges and steps. A range such as FRI-MON wraps around.
func (u unit) parse(field string) (values []int, wraps bool, refusal *Error) {
	chosen := make([]bool, u.size())
	for item := range strings.SplitSeq(field, ",") {
		span, stepText, stepped := strings.Cut(item, "/")
		low, high, ok := u.span(span, stepped)
		if !ok {
			return nil, false, &Error{Message: fmt.Sprintf("%s is not a valid %s.", words.Code(item), u.name), Hint: u.rule()}
		}
		step := 1
		if stepped {
			step, _ = number(stepText)
			if step == 0 {
				return nil, false, &Error{
					Message: fmt.Sprintf("The step in %s must be a positive integer.", words.Code(item)),
					Hint:    "Use a step of 1 or more, such as `0/15` for 0, 15, 30 and 45.",
				}
			}
		}
		if high < low {
			high, wraps = high+u.size(), true
		}
		for n := low; n <= high; n += step {
			chosen[(n-u.low)%u.size()] = true
		}
	}
	for i, yes := range chosen {
		if yes {
			values = append(values, u.low+i)
		}
	}
	return values, wraps, nil
}

func (u unit) span(text string, stepped bool) (low, high int, ok bool) {
	if text == "*" {
		return u.low, u.high, true
	}
	lowText, highText, ranged := strings.Cut(text, "-")
	low, ok = u.value(lowText)
	switch {
	case ranged && ok:
		high, ok = u.value(highText)
		return low, high, ok
	case stepped:
		return low, u.high, ok
	}
	return low, low, ok
}

// format writes values in the syntax that Kubernetes and AWS share.
func (u unit) format(s set) string {
	values := s.values()
	switch step := stride(values); {
	case s == u.all():
		return "*"
	case u.kind == dayOfWeek:
		// The dialects number the weekdays differently, but agree on their names.
		return strings.Join(listed(values, u.abbreviation, "-"), ",")
	case step > 1 && len(values) > 2 && s.first() == u.low && s.last()+step > u.high:
		return "*/" + strconv.Itoa(step)
	case step > 1 && len(values) > 3:
		return strconv.Itoa(s.first()) + "-" + strconv.Itoa(s.last()) + "/" + strconv.Itoa(step)
	}
	return strings.Join(listed(values, strconv.Itoa, "-"), ",")
}

// abbreviate shortens names such as Monday and Sept to their three letters.
func (u unit) abbreviate(field string) string {
	if u.word == nil {
		return field
	}
	isLetter := func(r rune) bool { return r|' ' >= 'a' && r|' ' <= 'z' }
	for name := range strings.FieldsFuncSeq(field, func(r rune) bool { return !isLetter(r) }) {
		for n := u.low; n <= u.high && len(name) > 3; n++ {
			if strings.HasPrefix(strings.ToLower(u.word(n)), strings.ToLower(name)) {
				field = strings.Replace(field, name, u.abbreviation(n), 1)
			}
		}
	}
	return field
}

// explain describes the values that a field matches.
func (u unit) explain(text string, values []int) Field {
	field := Field{Name: words.Capital(u.name), Text: text, Allowed: u.rule()}
	switch {
	case len(values) == 0:
		field.Meaning = "nothing"
	case len(values) == u.size() && u.selectsDays():
		field.Meaning = "any day"
	case len(values) == u.size():
		field.Meaning = "every " + u.name
	case u.word != nil:
		field.Meaning = words.And(listed(values, u.word, " to "))
	case u.kind == dayOfMonth:
		field.Meaning = "the " + words.And(listed(values, words.Ordinal, " to "))
	default:
		field.Meaning = words.Pick(len(values), u.name, u.name+"s") + " " + words.And(listed(values, strconv.Itoa, " to "))
	}
	return field
}
