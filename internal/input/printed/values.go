package printed

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// mapping says where a field of a description belongs in the object, and how to read it.
type mapping struct {
	key, path string
	read      func(*field) *tree.Node
}

func (o *object) take(from *field, mappings []mapping) {
	for _, m := range mappings {
		if f := from.get(m.key); f != nil {
			o.put(m.path, m.read(f))
		}
	}
}

func text(f *field) *tree.Node { return f.say(f.text()) }

func number(f *field) *tree.Node { return f.number(f.text()) }

// number reads an integer. It keeps any other value, such as a percentage, as a string.
func (f *field) number(text string) *tree.Node {
	if value, err := strconv.ParseInt(strings.TrimSuffix(text, "s"), 10, 64); err == nil {
		return f.place(tree.Int(value))
	}
	return f.say(text)
}

// count reads a small integer. Old releases of kubectl print a memory address in place of some counts, and that is left out.
func count(f *field) *tree.Node { return f.count(f.text()) }

func (f *field) count(text string) *tree.Node {
	if value, err := strconv.ParseInt(text, 10, 64); err == nil && value > math.MaxInt32 {
		return nil
	}
	return f.number(text)
}

func truth(f *field) *tree.Node {
	if !strings.HasPrefix(strings.ToLower(f.text()), "true") {
		return nil
	}
	return f.place(tree.Boolean(true))
}

func orNil(n *tree.Node) *tree.Node {
	if len(n.Children) == 0 {
		return nil
	}
	return n
}

func labels(f *field) *tree.Node {
	all := f.place(tree.MapOf())
	for _, line := range f.values() {
		for label := range strings.SplitSeq(line.value, ",") {
			if key, value, found := strings.Cut(label, "="); found {
				all.Children = append(all.Children, line.place(tree.Str(value)).As(key))
			}
		}
	}
	return orNil(all)
}

// annotations returns only the annotations that the engine reads. kubectl prints a long value under its key, and indents it.
func annotations(f *field) *tree.Node {
	kept, entries := f.place(tree.MapOf()), f.values()
	for len(entries) > 0 {
		entry := entries[0]
		entries = entries[1:]
		end := strings.IndexAny(entry.value+":", ":=") // A PVC template's annotations are printed like labels.
		key, value := entry.value[:end], strings.TrimSpace(entry.value[min(end+1, len(entry.value)):])
		for isBelow := value == ""; isBelow && len(entries) > 0 && entries[0].indent > entry.indent; entries = entries[1:] {
			value = strings.TrimPrefix(value+"\n"+entries[0].value, "\n")
		}
		if (kube.Annotations{}).Keeps(key) && !strings.HasSuffix(value, "...") { // kubectl has cut off a value that ends in dots.
			kept.Children = append(kept.Children, entry.place(tree.Str(value)).As(key))
		}
	}
	return orNil(kept)
}

// bracketed reads a list that Go has formatted, such as [a b].
func bracketed(f *field) *tree.Node { return f.list(strings.Fields(strings.Trim(f.text(), "[]"))) }

func amounts(f *field) *tree.Node {
	all := f.place(tree.MapOf())
	for _, line := range f.lines() {
		if line.text() != "" {
			all.Children = append(all.Children, text(line).As(line.key))
		}
	}
	return orNil(all)
}

func selector(f *field) *tree.Node { return f.selector(f.value) }

func (f *field) selector(text string) *tree.Node {
	switch text {
	case "<none>": // An empty selector matches everything.
		return f.place(tree.MapOf())
	case "<unset>", "<error>":
		return nil
	}
	parsed, err := kube.ParseSelector(text)
	if text == "" || err != nil {
		return f.say(text)
	}
	var o object
	terms := strings.Split(text, ",")
	for _, r := range parsed.MatchExpressions {
		if r.Operator == "In" && len(r.Values) == 1 && o.Get("matchLabels", r.Key) == nil && slices.Contains(terms, r.Key+"="+r.Values[0]) {
			o.put("matchLabels["+r.Key+"]", tree.Str(r.Values[0]))
		} else {
			o.add("matchExpressions", f.requirement(r.Key, r.Operator, r.Values))
		}
	}
	return f.place(o.Node)
}

func (f *field) requirement(key, operator string, values []string) *tree.Node {
	return f.strs("key", key, "operator", operator).With("values", f.list(values))
}

func (f *field) list(texts []string) *tree.Node {
	all := f.place(tree.ListOf())
	for _, text := range texts {
		all.Children = append(all.Children, tree.Str(text))
	}
	return orNil(all)
}

// each reads a field that has one entry on each line.
func each(f *field, read func(line *field) *tree.Node) *tree.Node {
	all := f.place(tree.ListOf())
	for _, line := range f.values() {
		if n := read(line); n != nil {
			all.Children = append(all.Children, n)
		}
	}
	return orNil(all)
}

func taints(f *field) *tree.Node { return each(f, taint) }

func taint(f *field) *tree.Node {
	word, _, _ := strings.Cut(strings.Replace(f.value, ":Exists:", ":", 1), " ")
	pair, effect, _ := strings.Cut(strings.TrimPrefix(word, "op=Exists"), ":")
	key, value, _ := strings.Cut(pair, "=")
	return f.strs("key", key, "value", value, "effect", effect)
}

func tolerations(f *field) *tree.Node {
	showsOperators := slices.ContainsFunc(f.values(), func(line *field) bool { return strings.Contains(line.value, "op=Exists") })
	return each(f, func(line *field) *tree.Node {
		o := object{taint(line)}
		// Before 1.19 kubectl left the operator out, and with no value it was nearly always Exists.
		isImplied := o.Get("key") == nil || !showsOperators && strings.HasPrefix(o.Value("key"), "node.kubernetes.io/") && o.Get("value") == nil
		if isImplied || strings.Contains(line.value, "op=Exists") || strings.Contains(line.value, ":Exists:") {
			o.put("operator", line.say("Exists"))
		}
		o.put("tolerationSeconds", line.number(between(line.value, " for ", "s")))
		return o.Node
	})
}

func spreads(f *field) *tree.Node {
	return each(f, func(line *field) *tree.Node {
		key, rest, _ := strings.Cut(line.value, ":")
		_, selected, _ := strings.Cut(rest, " for selector ")
		return line.strs("topologyKey", key, "whenUnsatisfiable", wordBefore(rest, " when max")).
			With("maxSkew", line.number(wordBefore(rest, " is exceeded"))).With("labelSelector", line.selector(selected))
	})
}

// conditions reads the table of a pod's, a node's or a Deployment's conditions.
func conditions(f *field) *tree.Node {
	return each(f, func(line *field) *tree.Node {
		cells := strings.Fields(line.value)
		if len(cells) < 2 || !isStatus(cells[1]) {
			return nil
		}
		o, rest := object{line.strs("type", cells[0], "status", cells[1])}, cells[2:]
		if isNodeCondition(line.value) {
			o.put("lastHeartbeatTime", line.moment(strings.Join(rest[:timeWords], " ")))
			o.put("lastTransitionTime", line.moment(strings.Join(rest[timeWords:2*timeWords], " ")))
			rest = rest[2*timeWords:]
		}
		if len(rest) > 0 && isReason(rest[0]) {
			o.put("reason", line.say(rest[0]))
		}
		return o.Node
	})
}

func isStatus(word string) bool { return word == "True" || word == "False" || word == "Unknown" }

// isReason tells a reason, such as KubeletReady, from the first word of the message that follows an empty reason.
func isReason(word string) bool {
	return word[0] >= 'A' && word[0] <= 'Z' && strings.ToLower(word[1:]) != word[1:] && kube.LabelValueFault(word) == ""
}

func owner(f *field) *tree.Node {
	kind, name, found := strings.Cut(f.value, "/")
	if !found {
		return nil
	}
	return tree.ListOf(f.strs("kind", kind, "name", name).With("controller", tree.Boolean(true)))
}
