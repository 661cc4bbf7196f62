package nodes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Draw describes the selected node, zone or pool, and draws the controls that add an event for it.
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
	case len(nodes) == 0 && kind == "node":
		return ui.Sentence(fmt.Sprintf("Node %s doesn't exist at the current time.", words.Code(name)))
	case len(nodes) == 0:
		return ui.Sentence(fmt.Sprintf("%s %s has no nodes at the current time.", words.Capital(kind), words.Code(name)))
	case kind == "node":
		return np.node(nodes[0])
	case name == "":
		template := words.Pick(len(nodes), "%s has no zone.", "%s have no zone.")
		return ui.Group{ui.Sentence(fmt.Sprintf(template, words.Count(len(nodes), "node"))), np.nodeTable(nodes)}
	}
	pods := 0
	for _, n := range nodes {
		pods += len(np.Now.ByNode[n.Host.ID()])
	}
	verbs := []string{"fail", "recover", "drain", "uncordon", "upgrade", "reclaim"}
	if pool := np.Run.PoolOf(nodes[0].Host); kind == "pool" && pool.Scaler() != reason.Karpenter && pool.Scaler() != reason.Fargate {
		verbs = append(verbs, "grow", "repair")
	}
	return ui.Group{
		ui.Sentence(ui.El("strong", words.Capital(kind)+" ", ui.El("code", name)),
			fmt.Sprintf(" has %s and %s.", words.Count(len(nodes), "node"), words.Count(pods, "pod"))),
		np.events(verbs...), np.nodeTable(nodes), np.taints(commonTaints(nodes)),
	}
}

func (np *Pane) node(n scene.Node) ui.Node {
	const few = 40
	pods := np.Now.ByNode[n.Host.ID()]
	from, to, pager := np.Page("node-pods", len(pods), few)
	repair := say.Repair(np.Run.RepairOf(n.Host))
	var links []ui.Node
	for _, p := range pods[from:to] {
		status := np.Run.Status(p, np.Clock.Cursor)
		links = append(links, ui.El("li", np.PodLink(action.Pod, p), ui.When(status != result.PodRunning, ui.Badge("warn", string(status)))))
	}
	return ui.Group{
		ui.Sentence(ui.El("strong", ui.El("code", n.Name)), " "+health(n), np.location(n),
			ui.When(n.Host.Item() != nil, ui.SourceLink("node", n.Host.ID(), "metadata.name"))),
		ui.Description(np.Requests(n), stateChanges(n.Host)),
		ui.When(repair != "", ui.Description(repair)),
		np.Evictions.Drains(n.Host.ID()),
		ui.When(!n.Deleted, np.events(ui.Choose(n.Unready(), "recover", "fail"), ui.Choose(n.Unschedulable, "uncordon", "drain"),
			"notReady", "upgrade", "reclaim")),
		ui.El("div.controls", ui.El("h3", words.Count(len(pods), "pod")), pager), ui.When(links != nil, ui.El("ul.podlist", links)),
		np.taints(n.Taints),
		np.Fold("pressure", "Eviction order under node pressure", n.Host.Timeline().ContainsFunc(hasPressure), func() ui.Node {
			return ui.Group{np.Evictions.PressureRanking(n.Host), ui.When(np.Editable, np.shortage())}
		}),
	}
}

// health is the rest of a sentence that starts with the node's name.
func health(n scene.Node) string {
	status := "is Ready"
	switch result.StatusOf(n.NodeState) {
	case result.NodeSilent:
		status = "has stopped sending heartbeats"
	case result.NodeNotReady, result.NodeUnknown:
		status = "is NotReady"
	case result.NodeCordoned:
		status = "is cordoned"
	case result.NodeDeleted:
		status = "has been deleted"
	case result.NodeWell:
	}
	if conditions := n.Conditions(); len(conditions) > 0 {
		return fmt.Sprintf("%s and has %s.", status, words.And(conditions))
	}
	return status + "."
}

// location says which zone and pool a node is in. It is nil if the node has neither.
func (np *Pane) location(n scene.Node) ui.Node {
	switch zone, pool := scene.TargetMention("zone", n.Zone), np.Run.PoolOf(n.Host); {
	case n.Zone != "" && pool.Exists():
		return ui.Prose(" It is in zone ", zone, " and node pool ", scene.TargetMention("pool", pool.Name()), ".")
	case n.Zone != "":
		return ui.Prose(" It is in zone ", zone, ".")
	case pool.Exists():
		return ui.Prose(" It is in node pool ", scene.TargetMention("pool", pool.Name()), ".")
	}
	return nil
}

func hasPressure(state history.NodeState) bool { return state.Conditions() != nil }

// stateChanges has a sentence for each of the first few changes in a node's state.
func stateChanges(n result.Node) (parts ui.Group) {
	const few = 6
	last := scene.Look{}
	for i := range n.Timeline().Len() {
		if look := scene.LookOf(new(n.Timeline().At(i))); look != last && len(parts) < few {
			if i == 0 && n.InDump() {
				parts, last = append(parts, ui.Plain(" The dump already shows this state: "+look.Label+".")), look
				continue
			}
			change := fmt.Sprintf(" %s %s at ", ui.Choose(parts == nil, "The node", "It"), cmp.Or(look.Change, "is back to normal"))
			parts = append(parts, ui.Group{ui.Plain(change), ui.El("span.time", controls.Jump(n.Timeline().At(i).From), ".")})
			last = look
		}
	}
	return parts
}

// eventLabels has the button label for each verb that the session package accepts as an event.
var eventLabels = map[string]string{
	"fail": "Fail", "recover": "Recover", "drain": "Drain", "uncordon": "Uncordon", "upgrade": "Upgrade", "notReady": "Report NotReady",
	"reclaim": "Spot interruption", "grow": "Allow more nodes", "repair": "Replace failed nodes",
}

// events draws buttons that add an event to the Scenario at the playhead.
func (np *Pane) events(verbs ...string) ui.Node {
	buttons := make([]ui.Node, len(verbs))
	for i, verb := range verbs {
		buttons[i] = ui.Button("button.small", ui.Act(action.Event, np.Target), ui.Attrs("value", verb), np.LockedBy("spec.events"), eventLabels[verb])
	}
	return ui.When(np.Editable, ui.Group{
		ui.El("div.controls", ui.Attrs("role", "group", "aria-label", "Add an event at the current time"),
			ui.El("span.muted", "At "+ui.Offset(np.Clock.Cursor)), buttons),
		ui.When(np.Locks("spec.events"), ui.Aside("These controls are disabled because this lesson locks the Scenario.")),
	})
}

// commonTaints returns the taints that all the nodes have.
func commonTaints(nodes []scene.Node) []kube.Taint {
	return slices.DeleteFunc(slices.Clone(nodes[0].Taints), func(t kube.Taint) bool {
		return slices.ContainsFunc(nodes, func(n scene.Node) bool {
			return !slices.ContainsFunc(n.Taints, func(own kube.Taint) bool { return own.String() == t.String() })
		})
	})
}
