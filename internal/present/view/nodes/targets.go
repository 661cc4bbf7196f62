package nodes

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Draw explains the chosen node, zone or pool, and has the controls that add an event for it.
func (np *Pane) Draw() ui.Node {
	kind, name, _ := strings.Cut(np.Target, " ")
	nodes := slices.DeleteFunc(slices.Clone(np.NodesNow()), func(n scene.Node) bool {
		if kind == "pool" {
			pool := np.Run.PoolOf(n.Host)
			return !pool.Exists() || pool.Name() != name
		}
		return name != ui.Choose(kind == "zone", n.Zone, n.Name)
	})
	switch {
	case len(nodes) == 0:
		return ui.Sentence("At this moment there is no " + ui.Choose(kind == "node", "", "node in the ") + np.Target + ".")
	case kind == "node":
		return np.node(nodes[0])
	case name == "":
		return ui.Group{ui.Sentence(words.Count(len(nodes), "node") + " with no zone."), np.nodeTable(nodes)}
	}
	pods := 0
	for _, n := range nodes {
		pods += len(np.Now.ByNode[n.Host.ID()])
	}
	verbs := []string{"fail", "recover", "drain", "uncordon", "upgrade", "reclaim"}
	if kind == "pool" {
		verbs = append(verbs, "grow", "repair")
	}
	return ui.Group{
		ui.Sentence(ui.El("strong", words.Capital(np.Target)), " has "+words.Count(len(nodes), "node")+" and "+words.Count(pods, "pod")+"."),
		np.events(verbs...), np.nodeTable(nodes), np.taints(commonTaints(nodes)),
	}
}

func (np *Pane) node(n scene.Node) ui.Node {
	const few = 40
	pods := np.Now.ByNode[n.Host.ID()]
	from, to, pager := np.Page("node-pods", len(pods), few)
	var links []ui.Node
	for _, p := range pods[from:to] {
		status := np.Run.Status(p, np.Clock.Cursor)
		links = append(links, ui.El("li", np.PodLink(action.Pod, p), ui.When(status != result.PodRunning, ui.Badge("warn", string(status)))))
	}
	var pool ui.Node
	if own := np.Run.PoolOf(n.Host); own.Exists() {
		pool = ui.Group{ui.Plain(", in the pool "), scene.TargetLink("pool", own.Name())}
	}
	return ui.Group{
		ui.Sentence(ui.El("strong", n.Name), " is "+ui.Choose(n.Ailment() == "", "Ready", n.Ailment()),
			ui.When(n.Zone != "", ui.Group{ui.Plain(", in zone "), scene.TargetLink("zone", n.Zone)}),
			pool, ".", ui.When(n.Host.Item() != nil, ui.SourceLink("node", n.Host.ID(), "metadata.name"))),
		ui.El("p.description", "Its pods request "+np.Usage(n, kube.CPU)+" CPU and "+np.Usage(n, kube.Memory)+" memory.", stateChanges(n.Host)),
		np.Evictions.Drains(n.Host.ID()),
		ui.When(!n.Deleted, np.events(ui.Choose(n.Unready(), "recover", "fail"), ui.Choose(n.Unschedulable, "uncordon", "drain"),
			"notReady", "upgrade", "reclaim")),
		ui.El("div.controls", ui.El("h3", words.Count(len(pods), "pod")), pager), ui.When(links != nil, ui.El("ul.podlist", links)),
		np.taints(n.Taints),
		np.Fold("pressure", "Who goes first if it runs short", n.Host.Timeline().ContainsFunc(hasPressure), func() ui.Node {
			return ui.Group{np.Evictions.PressureRanking(n.Host), ui.When(np.Editable, np.shortage())}
		}),
	}
}

func hasPressure(state history.NodeState) bool { return state.Conditions() != nil }

// stateChanges lists the first changes of a node's state.
func stateChanges(n result.Node) (parts ui.Group) {
	const few = 6
	last := scene.Look{}
	for i := range n.Timeline().Len() {
		if look := scene.LookOf(new(n.Timeline().At(i))); look != last && len(parts) < few {
			parts = append(parts, ui.Group{ui.Plain(" " + words.Capital(ui.Choose(look.Name == "", "Ready again", look.Name)) + " from "),
				controls.Jump(n.Timeline().At(i).From), ui.Plain(".")})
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
func (np *Pane) events(verbs ...string) ui.Node {
	buttons := make([]ui.Node, len(verbs))
	for i, verb := range verbs {
		buttons[i] = ui.Button("button.small", ui.Act(action.Event, np.Target), ui.Attrs("value", verb), np.LockedBy("spec.events"), eventLabels[verb])
	}
	return ui.When(np.Editable, ui.Group{
		ui.El("div.controls", ui.Attrs("role", "group", "aria-label", "Add an event at the cursor"),
			ui.El("span.muted", "At "+ui.Offset(np.Clock.Cursor)), buttons),
		ui.When(np.Locks("spec.events"), ui.Aside(controls.ScenarioLocked+", so these controls are off.")),
	})
}

// commonTaints are those that every node has.
func commonTaints(nodes []scene.Node) []kube.Taint {
	return slices.DeleteFunc(slices.Clone(nodes[0].Taints), func(t kube.Taint) bool {
		return slices.ContainsFunc(nodes, func(n scene.Node) bool {
			return !slices.ContainsFunc(n.Taints, func(own kube.Taint) bool { return own.String() == t.String() })
		})
	})
}
