package kube

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// ValidateUpdate rejects the changes that the API server would reject. It takes whole objects, with their defaults filled in.
func ValidateUpdate(before, after *tree.Node, kind *Kind) problem.List {
	u := &update{before: before, after: after}
	for _, path := range kind.Immutable {
		u.immutable(path)
	}
	if kind.ValidateUpdate != nil {
		kind.ValidateUpdate(u)
	}
	return u.List
}

type update struct {
	problem.List
	before, after *tree.Node
}

// changes reports whether a field has changed, ignoring the given paths inside it.
func (u *update) changes(path string, but ...string) bool {
	before, after := u.before.Find(path), u.after.Find(path)
	for _, free := range but {
		before, after = before.Without(free), after.Without(free)
	}
	return fingerprint(before) != fingerprint(after)
}

func (u *update) immutable(path string, but ...string) {
	if u.changes(path, but...) {
		u.Add(problem.Error, problem.Invalid, path, "%s: Invalid value: field is immutable", path)
	}
}

func (u *update) priorityClass() {
	if u.changes("value") {
		u.Forbidden("value", "may not be changed in an update")
	}
}

func (u *update) job() {
	if u.after.Value("spec", "completionMode") != "Indexed" {
		u.immutable("spec.completions")
	} else if count := u.after.Value("spec", "completions"); u.changes("spec.completions") && count != u.after.Value("spec", "parallelism") {
		u.Add(problem.Error, problem.Invalid, "spec.completions", "spec.completions: Invalid value: %s: can only be modified in tandem with spec.parallelism", count)
	}
	if !u.before.Get("spec", "suspend").True() {
		u.immutable(templatePath)
		return
	}
	u.immutable(templatePath, "metadata", "spec.nodeSelector", "spec.tolerations", "spec.schedulingGates", "spec.affinity.nodeAffinity",
		"spec.containers[*].resources", "spec.initContainers[*].resources")
}

// pod checks an update to a Pod. Tolerations are checked later, after admission has added the default ones.
func (u *update) pod() {
	before, after := u.before.Get("spec"), u.after.Get("spec")
	containsAll := func(whole, part *tree.Node) bool {
		return !slices.ContainsFunc(part.Items(), func(wanted *tree.Node) bool {
			return !slices.ContainsFunc(whole.Items(), func(n *tree.Node) bool {
				return n.Key == wanted.Key && n.Fingerprint() == wanted.Fingerprint()
			})
		})
	}
	if !containsAll(before.Get("schedulingGates"), after.Get("schedulingGates")) {
		u.Forbidden("spec.schedulingGates", "only deletion is allowed, but found new scheduling gate")
	}
	if was := before.Get("activeDeadlineSeconds"); was.Is(tree.Number) {
		limit, _ := was.Integer()
		if seconds, err := strconv.ParseInt(after.Value("activeDeadlineSeconds"), 10, 64); err != nil || seconds > limit {
			u.Invalid("spec.activeDeadlineSeconds", after.Value("activeDeadlineSeconds"), "must be less than or equal to previous value")
		}
	}
	free := []string{"activeDeadlineSeconds", "tolerations", "schedulingGates"}
	for _, field := range []string{"containers", "initContainers"} {
		free = append(free, field+"[*].image", field+"[*].imagePullPolicy") // The default pull policy depends on the image.
	}
	if len(before.Get("schedulingGates").Items()) > 0 && containsAll(after.Get("nodeSelector"), before.Get("nodeSelector")) {
		free = append(free, "nodeSelector", "affinity.nodeAffinity")
	}
	if u.changes("spec", free...) {
		u.Forbidden("spec", "pod updates may not change fields other than images, tolerations, `activeDeadlineSeconds` and scheduling gates")
	}
}
