package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func size(bytes int) string {
	if bytes < 1<<20 {
		return words.Number(bytes>>10+1) + " KB"
	}
	return strconv.FormatFloat(float64(bytes)/(1<<20), 'f', 1, 64) + " MB"
}

// Files lists the attached files and the objects in them.
func (s *Pane) Files() ui.Node {
	if len(s.Attached) == 0 {
		return nil
	}
	var parts []ui.Node
	for _, file := range s.Attached {
		parts = append(parts, ui.El("div.file", ui.El("strong.name", file.Name),
			ui.El("span.muted.grow", size(len(file.Text))+ui.Choose(file.Slim > 0, " after removing unused fields", "")),
			ui.Button("tool", ui.Act(action.Detach, file.Name), ui.Named("Remove "+file.Name), ui.Icon(ui.IconClose))))
	}
	const few = 3
	if all := parts; len(all) > few {
		parts = []ui.Node{s.Fold("files", words.Count(len(all), "file"), false, func() ui.Node { return ui.El("div.filelist", all) })}
	}
	return ui.El("div.files", parts, s.objectList())
}

// kindCount lists the objects of one kind in the attached files.
type kindCount struct {
	kind    string
	objects []int // These are indices into the input's items.
}

// attachedKinds groups the attached objects by kind. Kinds that people write come first, and those that controllers create come last.
func (s *Pane) attachedKinds() []kindCount {
	kinds := scene.Cache[[]kindCount](s.Model)
	if *kinds != nil {
		return *kinds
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
			*kinds = append(*kinds, kindCount{kind, byKind[kind]})
			delete(byKind, kind)
		}
	}
	return *kinds
}

func (s *Pane) objectList() ui.Node {
	const few = 50
	items, matches, wanted := s.Run.Input().Items, s.Filter("objects"), s.State.Finds["kinds"]
	options := []ui.Node{ui.Option("", "All kinds", wanted == "")}
	var found []int
	for _, k := range s.attachedKinds() {
		options = append(options, ui.Option(k.kind, k.kind+" ("+words.Number(len(k.objects))+")", k.kind == wanted))
		for _, i := range k.objects {
			if (wanted == "" || wanted == k.kind) && matches(items[i].ID) {
				found = append(found, i)
			}
		}
	}
	from, to, pager := s.Page("objects", len(found), few)
	var rows []ui.Node
	for _, i := range found[from:to] {
		_, name, _ := strings.Cut(items[i].ID, "/")
		space, name, namespaced := strings.Cut(name, "/")
		rows = append(rows, ui.El("li",
			ui.Button("row", ui.Act(action.Object, strconv.Itoa(i)),
				ui.El("span", ui.When(namespaced, scene.Namespace(space)), cmp.Or(name, space, items[i].Kind)), ui.El("span.due", items[i].Kind)),
			ui.Button("source", ui.Act(action.GoTo, "object "+strconv.Itoa(i)+" metadata.name"),
				ui.Attrs("aria-label", "Edit "+items[i].ID, "title", "Open in the editor"), ui.Icon(ui.IconSource))))
	}
	return ui.Group{
		ui.El("div.controls", s.Search("objects", "Find an object"),
			ui.El("select", controls.Bind(nav.KeyFind.Of("kinds")), ui.Attrs("id", "kinds", "aria-label", "Kind"), options)),
		ui.El("div.scrolls", ui.Attrs("id", "objects-"+strconv.Itoa(from)), ui.El("ul.objects", ui.Attrs("aria-label", "Objects"), rows),
			ui.When(rows == nil, ui.Aside("No objects match."))), pager,
	}
}
