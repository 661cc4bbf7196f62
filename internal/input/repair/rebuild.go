package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// rebuilder repairs the structure of YAML that was copied from documentation. It comments out prose, restores indentation,
// separates objects, removes callouts and wraps fragments.
type rebuilder struct {
	read   func(text string) *manifest.Reading
	taken  string // A wrapped fragment gets a name that isn't in this text.
	out    strings.Builder
	faults []*manifest.Fault
}

// WholePaste is the title of a fix that makes several repairs.
const WholePaste = "Repair the whole paste"

// rebuild returns a fault for the first kind of damage that it finds, with an edit that repairs all of them. It returns nil if it finds none.
func rebuild(c manifest.Content, read func(manifest.Content) *manifest.Reading, taken string) *manifest.Fault {
	b := &rebuilder{taken: taken, read: func(text string) *manifest.Reading {
		trial := c
		trial.Text = text
		return read(trial)
	}}
	rows := rowsOf(c.Text)
	for from, to := 0, 0; from < len(rows); from = to {
		to = stretchEnd(rows, from)
		if rows[from].role == structure && !b.align(rows[from:to]) {
			return nil
		}
	}
	for from, to := 0, 0; from < len(rows); from = to {
		to = documentEnd(rows, from)
		if from > 0 {
			b.separate(rows[from])
		}
		b.write(rows[from:to])
	}
	if b.faults == nil {
		return nil
	}
	first := slices.MinFunc(b.faults, func(a, b *manifest.Fault) int { return a.From - b.From })
	title := first.Fix.Title
	if slices.ContainsFunc(b.faults, func(f *manifest.Fault) bool { return f.Fix.Title != title }) {
		title = WholePaste
	}
	return first.RepairedBy(title, tree.Edit{To: len(c.Text), Insert: b.out.String()})
}

func (b *rebuilder) found(code problem.Code, at row, title, message string) {
	f := manifest.NewFault(code, at.From, at.Next, message)
	f.Fix = &problem.Fix{Title: title}
	b.faults = append(b.faults, f)
}

// stretchEnd returns the end of a stretch of YAML lines that share a margin. Any other line is a stretch of its own.
func stretchEnd(rows []row, from int) int {
	to := from + 1
	for rows[from].role == structure && to < len(rows) && rows[to].role < prose && (rows[to].role != structure || rows[to].Indent >= rows[from].Indent) {
		to++
	}
	return to
}

// align moves a stretch of YAML to the left margin, and restores its indentation if that was lost. It reports false if that fails.
func (b *rebuilder) align(rows []row) bool {
	flat, margin := isFlat(rows), rows[0].Indent
	for i := range rows {
		rows[i].Indent = max(0, rows[i].Indent-margin)
	}
	if !flat || b.read(textOf(rows)).FirstError() == nil {
		return true
	}
	before := slices.Clone(rows)
	reindent(rows)
	for i, r := range rows {
		if r.Indent != before[i].Indent {
			b.found(problem.Indent, r, "Restore the indentation", "This YAML has lost its indentation, which often happens when it is copied from a web page. "+
				"Restore it, and then check the result. A few fields, such as `securityContext`, fit at more than one level.")
			break
		}
	}
	return !slices.ContainsFunc(rows, func(r row) bool { return r.role == structure && r.key == "" && !r.item })
}

// documentEnd returns the end of the document, or of the run of commands, that starts at a line.
func documentEnd(rows []row, from int) int {
	var keys []string
	first := -1
	for i := from; i < len(rows); i++ {
		switch r := rows[i]; {
		case r.role != structure && r.role != standalone:
		case first < 0:
			first, keys = i, []string{r.key}
		case r.role != rows[first].role:
			return i
		case r.role == standalone || r.Indent > 0 || r.item && !r.afterProse:
		case beginsNext(rows[first:i], rows[i:], keys):
			return i
		default:
			keys = append(keys, r.key)
		}
	}
	return len(rows)
}

// beginsNext reports whether a top-level line starts another object or fragment. The keys are the top-level keys of the document so far.
// A key that may only be misplaced within an object stays in that object, where it gets an error of its own.
func beginsNext(document, rest []row, keys []string) bool {
	r, whole := rest[0], document[0].beginsObject()
	repeated, own := slices.Contains(keys, r.key), outlineOf(document)
	field := rest[min(1, len(rest)-1)].key // This is the first field of a spec.
	switch {
	case r.beginsObject():
		return repeated || !whole && (r.afterProse || !slices.Contains(keys, "metadata"))
	case !whole:
		return r.afterProse || repeated || !r.item && (r.key == "spec" || keys[0] == "spec" || r.key == "taints" || keys[0] == "taints") && r.opens() && keys[0] != "metadata"
	case !own.knows(r.key):
		field = r.key
	case r.key != "spec" || len(rest) < 2:
		return repeated && r.afterProse
	}
	belongs := own.unread != nil || schema.Home(own.types[0], field) != ""
	if r.afterProse {
		return repeated || !own.knows(r.key) || !belongs
	}
	hasField := slices.ContainsFunc(document, func(earlier row) bool { return earlier.key == field })
	return (repeated || !own.knows(r.key)) && r.opens() && fragmentOutline().knows(field) && (!belongs || hasField && field == "tolerations")
}

func (b *rebuilder) separate(first row) {
	b.out.WriteString("---\n")
	if first.beginsObject() && !first.afterProse {
		b.found(problem.DuplicateKey, first, "Insert `---`", "A new object seems to start here. Separate objects with a `---` line.")
	}
}

// write adds one document to the output, with its prose as comments.
func (b *rebuilder) write(rows []row) {
	for i, r := range rows {
		if r.role != prose {
			continue
		}
		if profile := latency.Profile(r.Content); slices.Contains(latency.Profiles[2:], profile) && len(strings.Fields(textOf(rows))) == 1 {
			rows[i].role = structure
			continue
		}
		rows[i].Indent, rows[i].Content = 0, "# "+r.Content
		b.found(problem.NotAnObject, r, "Turn the prose into comments",
			"This line isn't part of a manifest, a cron expression or a complete command. If it is prose, put `#` before it.")
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.role == structure })
	if first < 0 {
		b.out.WriteString(textOf(rows))
		return
	}
	end := len(rows)
	for rows[end-1].role == filler || rows[end-1].role == prose {
		end--
	}
	b.out.WriteString(textOf(rows[:first]) + b.repaired(rows[first:end]) + textOf(rows[end:]))
}

// repaired returns a document without its callouts, and wrapped if it is a fragment.
func (b *rebuilder) repaired(rows []row) string {
	text := textOf(rows)
	if stripped, at := dropCallouts(rows); at >= 0 && b.hasCallouts(text, textOf(stripped)) {
		b.found(problem.Callout, rows[at], "Remove the callout numbers", "This line ends in a callout number, which the documentation uses to refer to it. Remove the number.")
		text = textOf(stripped)
	}
	if !slices.ContainsFunc(rows, func(r row) bool { return r.Indent == 0 && r.beginsObject() }) {
		if whole, kind, field := b.wrap(text); whole != "" {
			b.found(problem.Fragment, rows[0], "Wrap in a "+kind, fmt.Sprintf("This is only part of a manifest. Put %s in the `spec` of a %s.", words.Code(field), kind))
			return whole
		}
		return cmp.Or(b.wrapValues(text, rows[0]), text)
	}
	return text
}

// hasCallouts reports whether the numbers that look like callouts cause the document's error. A fragment is tried as a whole object.
func (b *rebuilder) hasCallouts(text, stripped string) bool {
	before, _, _ := b.wrap(text)
	after, _, _ := b.wrap(stripped)
	original := b.read(cmp.Or(before, text))
	return original.FirstError() != nil && !sameError(original, b.read(cmp.Or(after, stripped)))
}

// unusedName returns a name for a wrapped fragment. It avoids the names in the input, in the output so far and in the pending text.
func (b *rebuilder) unusedName(stem, pending string) string {
	name := stem
	isTaken := func(text string) bool { return strings.Contains(text, "name: "+name+"\n") }
	for count := 2; isTaken(b.taken) || isTaken(b.out.String()) || isTaken(pending); count++ {
		name = stem + "-" + strconv.Itoa(count)
	}
	return name
}
