package printed

import (
	"strconv"
	"strings"
	"time"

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

func truth(f *field) *tree.Node {
	if !strings.HasPrefix(strings.ToLower(f.value), "true") {
		return nil
	}
	return f.place(tree.Boolean(true))
}

func moment(f *field) *tree.Node { return f.moment(f.text()) }

func (f *field) moment(text string) *tree.Node {
	at, err := time.ParseInLocation(time.RFC1123Z, text, time.UTC)
	if err != nil {
		return nil
	}
	return f.say(at.UTC().Format(time.RFC3339))
}

func desired(f *field) *tree.Node { return f.number(wordBefore(f.value, " desired")) }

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

// annotations returns only the annotations that the engine reads.
func annotations(f *field) *tree.Node {
	kept := f.place(tree.MapOf())
	for _, line := range f.values() {
		if key, value, _ := strings.Cut(line.value, ": "); (kube.Annotations{}).Keeps(key) {
			kept.Children = append(kept.Children, line.place(tree.Str(value)).As(key))
		}
	}
	return orNil(kept)
}

func amounts(f *field) *tree.Node {
	all := f.place(tree.MapOf())
	for _, line := range f.lines() {
		if line.text() != "" {
			all.Children = append(all.Children, text(line).As(line.key))
		}
	}
	return orNil(all)
}

func selector(f *field) *tree.Node { return f.selector(f.text()) }

func (f *field) selector(text string) *tree.Node {
	parsed, err := kube.ParseSelector(text)
	if text == "" || err != nil {
		return f.say(text)
	}
	var o object
	for _, r := range parsed.MatchExpressions {
		if r.Operator == "In" && len(r.Values) == 1 && !strings.Contains(text, r.Key+" in") {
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
	return each(f, func(line *field) *tree.Node {
		o := object{taint(line)}
		// Before 1.19 kubectl left the operator out, and with no value it was nearly always Exists.
		if strings.Contains(line.value, "op=Exists") || strings.Contains(line.value, ":Exists:") || o.Get("key") == nil || strings.HasPrefix(o.Value("key"), "node.kubernetes.io/") && o.Get("value") == nil {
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

func conditions(f *field) *tree.Node {
	return each(f, func(line *field) *tree.Node {
		cells := strings.Fields(line.value)
		if len(cells) < 2 || cells[0] == "Type" || cells[0][0] == '-' {
			return nil
		}
		o := object{line.strs("type", cells[0], "status", cells[1])}
		if len(cells) > 13 { // A node's condition has two timestamps of six words each.
			o.put("lastTransitionTime", line.moment(strings.Join(cells[8:14], " ")))
		}
		return o.Node
	})
}

func owner(f *field) *tree.Node {
	kind, name, found := strings.Cut(f.value, "/")
	if !found {
		return nil
	}
	return tree.ListOf(f.strs("kind", kind, "name", name).With("controller", tree.Boolean(true)))
}

// accessModes defaults to ReadWriteOnce, because an unbound PVC shows no access modes.
func accessModes(f *field) *tree.Node {
	long := strings.NewReplacer("RWOP", "ReadWriteOncePod", "RWO", "ReadWriteOnce", "RWX", "ReadWriteMany", "ROX", "ReadOnlyMany", ",", " ", "[", "", "]", "")
	modes := strings.Fields(long.Replace(f.text()))
	if len(modes) == 0 {
		modes = []string{"ReadWriteOnce"}
	}
	return f.list(modes)
}

// nodeTerms reads a volume's "Term 0: zone in [a, b]".
func nodeTerms(f *field) *tree.Node {
	var o object
	for _, term := range f.get("Required Terms").lines() {
		o.add("required.nodeSelectorTerms", tree.MapOf().With("matchExpressions", each(term, func(line *field) *tree.Node {
			key, rest, _ := strings.Cut(line.value, " ")
			operator, values, _ := strings.Cut(rest, " ")
			operator = map[string]string{"in": "In", "notin": "NotIn", "exists": "Exists", "doesnotexist": "DoesNotExist", "gt": "Gt", "lt": "Lt"}[operator]
			return line.requirement(key, operator, strings.Fields(strings.ReplaceAll(strings.Trim(values, "[]"), ",", " ")))
		})))
	}
	return o.Node
}
