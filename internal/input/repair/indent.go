package repair

import (
	"reflect"
	"slices"

	"github.com/kubewhen/kubewhen/internal/text/schema"
)

// level is a map or a list that is still open while the indentation is being restored.
type level struct {
	outline
	key    string // This is the field whose value the level is. It is empty for a list's item.
	indent int
	list   bool
	seen   []string
}

func (l *level) accepts(key string) bool {
	return !l.list && l.knows(key) && !slices.Contains(l.seen, key)
}

// isFlat reports whether some lines have lost their indentation. A web page may also collapse it to a single space.
func isFlat(rows []row) bool {
	nests := false
	for _, r := range rows {
		if r.role == structure && (r.Indent > rows[0].Indent+1 || r.Indent < rows[0].Indent) {
			return false
		}
		nests = nests || r.opens() || r.item && r.key != ""
	}
	return nests
}

// indenter restores indentation by finding the place in the schema for each line.
type indenter struct {
	rows   []row
	levels []*level
}

// reindent indents lines that are flat. Each key goes in the innermost map that has such a field and hasn't set it yet.
func reindent(rows []row) {
	in := indenter{rows: rows}
	in.begin(0)
	scalar := 0
	for i := range rows {
		switch r := &rows[i]; {
		case r.role == scalarText:
			r.Indent = scalar
		case r.role != structure:
		case r.item:
			in.placeItem(i)
			scalar = r.Indent + 2*(1+min(1, len(r.key)))
		default:
			in.placeKey(i)
			scalar = r.Indent + 2
		}
	}
}

// begin starts a new object at a line.
func (in *indenter) begin(at int) { in.levels = []*level{{outline: outlineOf(in.rows[at:])}} }

// after returns the next line of structure, or the zero row.
func (in *indenter) after(at int) row {
	for _, r := range in.rows[at+1:] {
		if r.role == structure {
			return r
		}
	}
	return row{}
}

// closeTo closes the levels inside the innermost one that passes the test. It reports whether any level passes.
func (in *indenter) closeTo(test func(*level) bool) bool {
	for i, l := range slices.Backward(in.levels) {
		if test(l) {
			in.levels = in.levels[:i+1]
			return true
		}
	}
	return false
}

// usuallyOuter lists fields that exist at two depths, but are almost always set at the outer one.
var usuallyOuter = []string{"restartPolicy", "suspend", "activeDeadlineSeconds"}

func (in *indenter) closeToOutermost(key string) bool {
	outermost := slices.IndexFunc(in.levels, func(l *level) bool { return l.accepts(key) })
	return outermost >= 0 && in.closeTo(func(l *level) bool { return l == in.levels[outermost] })
}

// isSidecar reports whether a line makes an init container a sidecar, which is the one common use of a container's restartPolicy.
func (in *indenter) isSidecar(r *row) bool {
	return r.value == "Always" && slices.ContainsFunc(in.levels, func(l *level) bool { return l.key == "initContainers" })
}

func (in *indenter) top() *level { return in.levels[len(in.levels)-1] }

func (in *indenter) placeKey(at int) {
	r, top := &in.rows[at], in.top()
	switch {
	case !top.list && top.seen == nil && top.isOpen() && !r.opens(): // A map's first key can't belong to anything else.
	case slices.Contains(usuallyOuter, r.key) && !in.isSidecar(r) && in.closeToOutermost(r.key):
	case in.closeTo(func(l *level) bool { return l.accepts(r.key) }):
	case r.key == "apiVersion", r.key == "kind" && in.after(at).key == "apiVersion":
		in.begin(at)
	case in.closeTo(func(l *level) bool {
		return !l.list && l.isOpen() && !slices.Contains(l.seen, r.key) && r.key != "spec"
	}):
	case r.key == "kind" || fragmentOutline().knows(r.key) && r.opens():
		in.begin(at)
	default:
		in.closeTo(func(l *level) bool { return !l.list })
	}
	r.Indent = in.top().indent
	in.enter(at)
}

// placeItem puts an item in the innermost list whose items have both its first key and its second.
func (in *indenter) placeItem(at int) {
	r, next := &in.rows[at], in.after(at)
	fits := func(l *level) bool { return l.list && l.knows(r.key) }
	switch top := in.top(); {
	case top.list && (top.seen == nil || r.key == ""):
	case !next.item && !r.opens() && in.closeTo(func(l *level) bool { return fits(l) && l.knows(next.key) && next.key != r.key }):
	case in.closeTo(fits), in.closeTo(func(l *level) bool { return l.list }):
	default: // The paste starts with a list.
		in.levels = []*level{{outline: top.outline}, {outline: fragmentOutline(), list: true}}
	}
	list := in.top()
	r.Indent, list.seen = list.indent, append(list.seen, "-")
	if r.key != "" {
		in.levels = append(in.levels, &level{outline: list.outline, indent: list.indent + 2})
		in.enter(at)
	}
}

// enter records a line's key in the innermost map, and opens a level if the key's value is on the lines below.
func (in *indenter) enter(at int) {
	r, top, next := in.rows[at], in.top(), in.after(at)
	top.seen = append(top.seen, r.key)
	inner := &level{outline: top.under(r.key), key: r.key, indent: top.indent + 2}
	if next.item {
		inner.list, inner.indent = true, top.indent
	}
	// A callout number can look like a value, but a field that holds a map never has a number.
	if r.opens() || isCallout(r.value) && (inner.unread != nil || slices.ContainsFunc(inner.types, func(t reflect.Type) bool { return schema.Of(t) != nil })) {
		in.levels = append(in.levels, inner)
	}
}
