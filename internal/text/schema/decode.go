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
// Set lenient for an object that a real cluster has already accepted. An unknown field is then reported only if it looks like a typo.
func Decode(n *tree.Node, target any, lenient bool) problem.List {
	value := reflect.ValueOf(target).Elem()
	d := decoding{root: value.Type(), lenient: lenient}
	d.decode(n, value)
	return d.problems
}

// maxProblems limits the problems reported for one object. The first few are enough, and suggestions are slow to compute.
const maxProblems = 20

// maxEntries is far larger than any real list or map. It keeps validation fast where every pair of entries is compared.
const maxEntries = 5_000

type decoding struct {
	root     reflect.Type
	lenient  bool
	steps    []step
	problems problem.List
}

// step is one part of a field path. Paths are formatted only when needed, because most are never shown.
type step struct {
	name  string
	index int // This is field, mapKey or a list index.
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

// reject reports an error in the current field. The first verb of the format receives the field's path.
func (d *decoding) reject(format string, args ...any) *problem.Problem {
	path := d.path()
	return d.problems.Add(problem.Error, problem.Invalid, path, format, append([]any{words.Code(path)}, args...)...)
}

// rejectFor reports the error from a type's own Decode method. A message that starts with "must be" or "expected" says what the field must be.
// Any other message may be Kubernetes' own, so it is quoted unchanged.
func (d *decoding) rejectFor(err error) *problem.Problem {
	message := words.Sentence(err.Error())
	for _, prefix := range []string{"must be ", "expected "} {
		if wanted, found := strings.CutPrefix(message, prefix); found {
			return d.reject("%s must be %s", wanted)
		}
	}
	return d.reject("%s is not valid: %s", message)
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
		d.reject("%s starts with %s, which YAML reads as a tag. Put quotes around the value.", words.Code(n.Tag))
		return
	}
	if len(n.Children) > maxEntries && n.Key != "events" {
		d.reject("%s is over the limit of %s entries. Remove some of them.", words.Number(maxEntries)).Code = problem.Limit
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
		rejection := d.rejectFor(err)
		if s, ok := custom.(suggester); ok && s.Suggest(n) != "" {
			rejection.Message += " Did you mean " + words.Code(s.Suggest(n)) + "?"
			rejection.Fix = problem.Use(s.Suggest(n))
		}
	}
	return true
}

// integer limits numbers to 32 bits, as the API does. Fields that count bytes or generations, and most that count seconds, may be larger.
func (d *decoding) integer(n *tree.Node, value reflect.Value) {
	name := d.steps[len(d.steps)-1].name
	narrow := name == "minReadySeconds" || name == "progressDeadlineSeconds" || name == "periodSeconds" || name == "initialDelaySeconds"
	wide := strings.HasSuffix(name, "Seconds") && !narrow || strings.HasSuffix(name, "Bytes") || strings.HasSuffix(name, "Generation")
	number, whole := n.Integer()
	if !whole || !wide && (number > math.MaxInt32 || number < math.MinInt32) {
		bits := 32
		if wide {
			bits = 64
		}
		d.reject("%s can't be %s. Write a whole number that fits in %d bits.", words.Code(n.Text), bits)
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
	severity, advice := problem.Error, "Check its spelling, or remove it."
	var fix *problem.Fix
	if closest := words.Closest(name, s.names()); closest != "" {
		advice, fix = fmt.Sprintf("Did you mean %s?", words.Code(closest)), problem.RenameTo(closest)
	} else if d.lenient {
		return
	} else if place := Home(d.root, name); place != "" {
		advice = fmt.Sprintf("Did you mean %s? Check the indentation.", words.Code(place))
	}
	if d.lenient {
		severity = problem.Warning
	}
	// The first sentence is the API server's own message.
	d.problems.Add(severity, problem.UnknownField, path, "unknown field %q. %s", path, advice).Fix = fix
}

// kindNames has the words for each kind of value in a message.
var kindNames = [...]string{tree.Bool: "a boolean", tree.Number: "a number", tree.String: "a string", tree.Map: "a map", tree.List: "a list"}

func (d *decoding) mismatch(n *tree.Node, want reflect.Kind) {
	got := kindNames[n.Kind]
	number, err := strconv.ParseInt(n.Text, 10, 64)
	switch {
	case want == reflect.String && n.Kind < tree.String:
		// The words in parentheses are the ones that users know from the API server's error.
		d.reject("%s must be a string, but its value is read as %s (cannot unmarshal %s into string). Put quotes around the value.", got, n.Kind).
			Fix = &problem.Fix{Title: "Add quotes", Value: tree.Str(n.Text)}
	case want == reflect.String:
		d.reject("%s must be a string, not %s. Write a single value, and put quotes around it if it contains `[`, `{` or `:`.", got)
	case want == reflect.Int64 && err == nil:
		d.reject("%s must be a number, not %s. Remove the quotes.", got).Fix = &problem.Fix{Title: "Remove the quotes", Value: tree.Int(number)}
	case want == reflect.Int64:
		d.reject("%s must be a number, not %s. Write a whole number without a unit.", got)
	case want == reflect.Bool:
		d.reject("%s must be a boolean, not %s. Write `true` or `false` without quotes.", got)
	case want == reflect.Slice:
		d.reject("%s must be a list, not %s. Start each entry with a dash and a space.", got).Fix = &problem.Fix{Title: "Convert to a list", Value: tree.ListOf(n)}
	default:
		d.reject("%s must be a map, not %s. Write `key: value` lines, with a space after each colon and no leading dashes.", got)
	}
}
