package schema

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Decode fills the struct that target points to.
// If lenient, as for an object that a real cluster has already accepted, a field is questioned only if it looks like a typo.
func Decode(n *tree.Node, target any, lenient bool) problem.List {
	value := reflect.ValueOf(target).Elem()
	d := decoding{root: value.Type(), lenient: lenient}
	d.decode(n, value)
	return d.problems
}

// One object's first problems say enough, and suggestions are slow to find.
const maxProblems = 20

// maxEntries is far beyond any real list or map, and keeps rules that compare each entry with each quick.
const maxEntries = 5_000

type decoding struct {
	root     reflect.Type
	lenient  bool
	steps    []step
	problems problem.List
}

// step is part of a path, kept unformatted since most are never shown.
type step struct {
	name  string
	index int // field, mapKey, or a list index
}

const (
	field  = -1
	mapKey = -2
)

func (d *decoding) path() string {
	path := ""
	for _, s := range d.steps {
		switch s.index {
		case field:
			path = tree.Join(path, s.name)
		case mapKey:
			path += "[" + s.name + "]"
		default:
			path = tree.Index(path, s.index)
		}
	}
	return path
}

func (d *decoding) refuse(message string) *problem.Problem {
	path := d.path()
	return d.problems.Add(problem.Error, problem.Invalid, path, "%s: %s", path, message)
}

func (d *decoding) inside(s step, n *tree.Node, value reflect.Value) {
	d.steps = append(d.steps, s)
	d.decode(n, value)
	d.steps = d.steps[:len(d.steps)-1]
}

func (d *decoding) decode(n *tree.Node, value reflect.Value) {
	if n.Kind == tree.Null || len(d.problems) >= maxProblems {
		return
	}
	if value.Kind() == reflect.Pointer {
		value.Set(reflect.New(value.Type().Elem()))
		value = value.Elem()
	}
	if n.Tag != "" {
		d.refuse("YAML reads " + n.Tag + " as a tag. Put the value in quotes.")
		return
	}
	if len(n.Children) > maxEntries && n.Key != "events" {
		d.refuse("more than " + words.Number(maxEntries) + " entries, which is the limit.").Code = problem.Limit
		return
	}
	if value.Type() != reflect.TypeFor[string]() && d.delegate(n, value) {
		return
	}
	switch kind := value.Kind(); {
	case kind == reflect.String && n.Kind == tree.String:
		value.SetString(n.Text)
	case kind == reflect.Bool && n.Kind == tree.Bool:
		value.SetBool(n.True())
	case kind == reflect.Int64 && n.Kind == tree.Number:
		d.integer(n, value)
	case kind == reflect.Struct && n.Kind == tree.Map:
		d.fields(n, value)
	case kind == reflect.Map && n.Kind == tree.Map:
		d.entries(n, value)
	case kind == reflect.Slice && n.Kind == tree.List:
		value.Set(reflect.MakeSlice(value.Type(), len(n.Children), len(n.Children)))
		for i, item := range n.Children {
			d.inside(step{index: i}, item, value.Index(i))
		}
	default:
		d.mismatch(n, kind)
	}
}

func (d *decoding) delegate(n *tree.Node, value reflect.Value) bool {
	custom, ok := value.Addr().Interface().(decoder)
	if !ok {
		return false
	}
	if err := custom.Decode(n); err != nil {
		refusal := d.refuse(err.Error())
		if s, ok := custom.(suggester); ok && s.Suggest(n) != "" {
			refusal.Message += ". Did you mean " + s.Suggest(n) + "?"
			refusal.Fix = problem.Use(s.Suggest(n))
		}
	}
	return true
}

// integer holds counts to 32 bits, as the API does. Only most seconds, bytes and generations may be larger.
func (d *decoding) integer(n *tree.Node, value reflect.Value) {
	name := d.steps[len(d.steps)-1].name
	narrow := name == "minReadySeconds" || name == "progressDeadlineSeconds" || name == "periodSeconds" || name == "initialDelaySeconds"
	wide := strings.HasSuffix(name, "Seconds") && !narrow || strings.HasSuffix(name, "Bytes") || strings.HasSuffix(name, "Generation")
	number, whole := n.Integer()
	if !whole || !wide && (number > math.MaxInt32 || number < math.MinInt32) {
		d.refuse("cannot unmarshal number " + n.Text + " into a whole number of this size")
	}
	value.SetInt(number)
}

func (d *decoding) fields(n *tree.Node, value reflect.Value) {
	s := Of(value.Type())
	for _, member := range n.Children {
		if f := s.Field(member.Key); f != nil {
			d.inside(step{member.Key, field}, member, value.FieldByIndex(f.index))
		} else if !s.Knows(member.Key) && len(d.problems) < maxProblems {
			d.unknown(member.Key, s)
		}
	}
	if o, ok := value.Addr().Interface().(observer); ok {
		o.Decoded(n)
	}
}

func (d *decoding) entries(n *tree.Node, value reflect.Value) {
	filter, filtered := value.Interface().(sieve)
	key, entry := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
	for _, member := range n.Children {
		entry.SetZero()
		d.inside(step{member.Key, mapKey}, member, entry)
		if filtered && !filter.Keeps(member.Key) {
			continue
		}
		if value.IsNil() {
			value.Set(reflect.MakeMapWithSize(value.Type(), len(n.Children)))
		}
		key.SetString(member.Key)
		value.SetMapIndex(key, entry)
	}
}

func (d *decoding) unknown(name string, s *Struct) {
	path := tree.Join(d.path(), name)
	if strings.ContainsAny(name, ".[") {
		path = d.path() + "[" + name + "]"
	}
	severity, advice := problem.Error, ""
	var fix *problem.Fix
	if closest := words.Closest(name, s.names()); closest != "" {
		advice, fix = fmt.Sprintf(" Did you mean %q?", closest), &problem.Fix{Title: "Rename to " + closest, Rename: closest}
	} else if d.lenient {
		return
	} else if place := home(d.root, name); place != "" {
		advice = fmt.Sprintf(" Did you mean %q? Check the indentation.", place)
	}
	if d.lenient {
		severity = problem.Warning
	}
	d.problems.Add(severity, problem.UnknownField, path, "unknown field %q.%s", path, advice).Fix = fix
}

func (d *decoding) mismatch(n *tree.Node, want reflect.Kind) {
	cannot := "cannot unmarshal " + n.Kind.String() + " into "
	number, err := strconv.ParseInt(n.Text, 10, 64)
	switch {
	case want == reflect.String && n.Kind < tree.String:
		d.refuse(cannot + "a string. Put quotes around the value.").Fix = &problem.Fix{Title: "Quote it", Value: tree.Str(n.Text)}
	case want == reflect.String:
		d.refuse(cannot + "a string. Write one value here, in quotes if it holds [, { or a colon.")
	case want == reflect.Int64 && err == nil:
		d.refuse(cannot + "a number. Take off the quotes.").Fix = &problem.Fix{Title: "Unquote it", Value: tree.Int(number)}
	case want == reflect.Int64:
		d.refuse(cannot + "a number. Write a whole number, with no unit.")
	case want == reflect.Bool:
		d.refuse(cannot + "a boolean. Write true or false, with no quotes.")
	case want == reflect.Slice:
		d.refuse(cannot + `a list. Start each entry with "- ".`).Fix = &problem.Fix{Title: "Make it a list", Value: tree.ListOf(n)}
	default:
		d.refuse(cannot + `an object. Write "key: value" lines here, with a space after each colon and no dashes.`)
	}
}
