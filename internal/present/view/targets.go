package view

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// targetPane explains a node, a zone or a pool, and has the controls that add an event for it.
type targetPane struct {
	*placementPane
	evictions *evictionPane
}

func (t *targetPane) draw() node {
	kind, name, _ := strings.Cut(t.target, " ")
	nodes := slices.DeleteFunc(slices.Clone(t.nodesNow()), func(n mapped) bool {
		if kind == "pool" {
			pool := t.Run.PoolOf(n.host)
			return !pool.Exists() || pool.Name() != name
		}
		return name != choose(kind == "zone", n.zone, n.Name)
	})
	switch {
	case len(nodes) == 0:
		return sentence("At this moment there is no " + choose(kind == "node", "", "node in the ") + t.target + ".")
	case kind == "node":
		return t.node(nodes[0])
	case name == "":
		return group{sentence(words.Count(len(nodes), "node") + " with no zone."), t.nodeTable(nodes)}
	}
	pods := 0
	for _, n := range nodes {
		pods += len(t.now.byNode[n.host.ID()])
	}
	verbs := []string{"fail", "recover", "drain", "uncordon", "upgrade", "reclaim"}
	if kind == "pool" {
		verbs = append(verbs, "grow", "repair")
	}
	return group{
		sentence(el("strong", words.Capital(t.target)), " has "+words.Count(len(nodes), "node")+" and "+words.Count(pods, "pod")+"."),
		t.events(verbs...), t.nodeTable(nodes), t.taints(commonTaints(nodes)),
	}
}

func (t *targetPane) node(n mapped) node {
	const few = 40
	pods := t.now.byNode[n.host.ID()]
	from, to, pager := t.page("node-pods", len(pods), few)
	var links []node
	for _, p := range pods[from:to] {
		status := t.Run.Status(p, t.clock.Cursor)
		links = append(links, el("li", t.podLink("pod", p), when(status != result.PodRunning, badge("warn", string(status)))))
	}
	var pool node
	if own := t.Run.PoolOf(n.host); own.Exists() {
		pool = group{plain(", in the pool "), targetLink("pool", own.Name())}
	}
	return group{
		sentence(el("strong", n.Name), " is "+choose(n.ailment() == "", "Ready", n.ailment()), when(n.zone != "", group{plain(", in zone "), targetLink("zone", n.zone)}),
			pool, ".", when(n.host.Item() != nil, source("node", n.host.ID(), "metadata.name"))),
		el("p.description", "Its pods request "+t.usage(n, kube.CPU)+" CPU and "+t.usage(n, kube.Memory)+" memory.", stateChanges(n.host)),
		t.evictions.drains(n.host.ID()),
		when(!n.Deleted, t.events(choose(n.unready(), "recover", "fail"), choose(n.Unschedulable, "uncordon", "drain"), "notReady", "upgrade", "reclaim")),
		el("div.controls", el("h3", words.Count(len(pods), "pod")), pager), when(links != nil, el("ul.podlist", links)),
		t.taints(n.Taints),
		t.fold("pressure", "Who goes first if it runs short", n.host.Timeline().ContainsFunc(hasPressure), func() node {
			return group{t.evictions.pressureRanking(n.host), when(t.editable, t.shortage())}
		}),
	}
}

func hasPressure(state history.NodeState) bool { return state.Conditions() != nil }

// stateChanges lists the first changes of a node's state.
func stateChanges(n result.Node) (parts group) {
	const few = 6
	last := nodeLook{}
	for i := range n.Timeline().Len() {
		if look := lookOf(new(n.Timeline().At(i))); look != last && len(parts) < few {
			parts = append(parts, group{plain(" " + words.Capital(choose(look.name == "", "Ready again", look.name)) + " from "), jump(n.Timeline().At(i).From), plain(".")})
			last = look
		}
	}
	return parts
}

// The session package knows each event by its verb.
var eventLabels = map[string]string{
	"fail": "Fail", "recover": "Recover", "drain": "Drain", "uncordon": "Uncordon", "upgrade": "Upgrade", "notReady": "Report NotReady",
	"reclaim": "Reclaim as spot", "grow": "Let it grow", "repair": "Replace dead nodes",
}

// events adds one to the Scenario, at the cursor's time.
func (t *targetPane) events(verbs ...string) node {
	buttons := make([]node, len(verbs))
	for i, verb := range verbs {
		buttons[i] = button("button.small", act("event", t.target), attrs("value", verb), t.lockedBy("spec.events"), eventLabels[verb])
	}
	return when(t.editable, group{
		el("div.controls", attrs("role", "group", "aria-label", "Add an event at the cursor"), el("span.muted", "At "+offset(t.clock.Cursor)), buttons),
		when(t.locks("spec.events"), aside(scenarioLocked+", so these controls are off.")),
	})
}

// commonTaints are those that every node has.
func commonTaints(nodes []mapped) []kube.Taint {
	return slices.DeleteFunc(slices.Clone(nodes[0].Taints), func(t kube.Taint) bool {
		return slices.ContainsFunc(nodes, func(n mapped) bool {
			return !slices.ContainsFunc(n.Taints, func(own kube.Taint) bool { return own.String() == t.String() })
		})
	})
}
