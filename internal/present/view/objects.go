package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func size(bytes int) string {
	if bytes < 1<<20 {
		return words.Number(bytes>>10+1) + " KB"
	}
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'f', 1, 64) + " MB"
}

// files lists what is attached beside the editor, and its objects.
func (s *sourcePane) files() node {
	if len(s.attached) == 0 {
		return nil
	}
	var parts []node
	for _, file := range s.attached {
		parts = append(parts, el("div.file", el("strong.name", file.Name), el("span.muted.grow", size(len(file.Text))+choose(file.Slim > 0, " kept", "")),
			button("tool", act("detach", file.Name), named("Remove "+file.Name), icon(iconClose))))
	}
	const few = 3
	if all := parts; len(all) > few {
		parts = []node{s.fold("files", words.Count(len(all), "file"), false, func() node { return el("div.filelist", all) })}
	}
	return el("div.files", parts, s.objectList())
}

// kindCount is how many objects of a kind the attached files have.
type kindCount struct {
	kind    string
	objects []int // indices into the input's items
}

// attachedKinds has first what people write, and last the many that controllers make.
func (s *sourcePane) attachedKinds() []kindCount {
	if s.kinds != nil {
		return s.kinds
	}
	byKind, editor := map[string][]int{}, s.editorName()
	for i, item := range s.Run.Input().Items {
		if item.Source.File.Name != editor || item.Replaces != nil {
			byKind[item.Kind] = append(byKind[item.Kind], i)
		}
	}
	first, last := []string{"Deployment", "StatefulSet", "DaemonSet", "CronJob", "Node"}, []string{"Job", "ReplicaSet", "Pod"}
	for _, kind := range slices.Concat(first, slices.DeleteFunc(kube.Keys(byKind), func(kind string) bool { return slices.Contains(last, kind) }), last) {
		if byKind[kind] != nil {
			s.kinds = append(s.kinds, kindCount{kind, byKind[kind]})
			delete(byKind, kind)
		}
	}
	return s.kinds
}

func (s *sourcePane) objectList() node {
	const few = 50
	items, matches, wanted := s.Run.Input().Items, s.filter("objects"), s.state.Finds["kinds"]
	options := []node{option("", "All kinds", wanted == "")}
	var found []int
	for _, k := range s.attachedKinds() {
		options = append(options, option(k.kind, k.kind+" ("+words.Number(len(k.objects))+")", k.kind == wanted))
		for _, i := range k.objects {
			if (wanted == "" || wanted == k.kind) && matches(items[i].ID) {
				found = append(found, i)
			}
		}
	}
	from, to, pager := s.page("objects", len(found), few)
	var rows []node
	for _, i := range found[from:to] {
		_, name, _ := strings.Cut(items[i].ID, "/")
		space, name, namespaced := strings.Cut(name, "/")
		rows = append(rows, el("li",
			button("row", act("object", strconv.Itoa(i)), el("span", when(namespaced, namespace(space)), cmp.Or(name, space, items[i].Kind)), el("span.due", items[i].Kind)),
			button("source", act("goto", "object "+strconv.Itoa(i)+" metadata.name"), attrs("aria-label", "Edit "+items[i].ID, "title", "Open it in the editor"), icon(iconSource))))
	}
	return group{
		el("div.controls", s.search("objects", "Find an object"), el("select", bind(keyFind.of("kinds")), attrs("id", "kinds", "aria-label", "Kind"), options)),
		el("div.scrolls", attrs("id", "objects-"+strconv.Itoa(from)), el("ul.objects", attrs("aria-label", "Objects"), rows), when(rows == nil, aside("No object matches."))), pager,
	}
}
