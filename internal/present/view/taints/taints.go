// Package taints shows which taints each toleration accepts, and what a pod needs in order to run on each tainted node.
package taints

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/starter"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/controls"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pane lists the tolerations and the taints of the input.
type Pane struct {
	*scene.Scene
	controls.Lists
	Sliders controls.Sliders
}

// Draw draws the tolerations, followed by the taints.
func (tp *Pane) Draw() ui.Node {
	const few = 4
	tolerations, taints := tp.Run.OwnTolerations(), tp.Run.OwnTaints()
	from, to, pager := tp.Page("tolerations", len(tolerations), few)
	var drawn []ui.Node
	for _, t := range tolerations[from:to] {
		drawn = append(drawn, tp.toleration(t))
	}
	if tolerations != nil {
		return ui.Group{ui.Group(drawn), pager, ui.Aside(say.TolerationsOnlyAllow), tp.additions(taints == nil, false),
			ui.When(taints != nil, tp.Fold("needs", "What each tainted node needs", false, func() ui.Node { return tp.needs(taints) }))}
	}
	if taints == nil {
		return ui.Group{ui.Sentence(fmt.Sprintf("`Gt` and `Lt` tolerations are %s.", ui.Choose(tp.Run.Matcher().Comparisons, "enabled", "disabled"))),
			ui.Description("They compare a taint's value with a number. `Gt` accepts the values above that number, and `Lt` accepts the values below it."),
			tp.additions(true, false)}
	}
	return ui.Group{ui.Sentence(ui.El("strong", ui.El("code", taints[0].Node.Name())), " has the taint "+words.Code(taints[0].Taint.String())+"."),
		tp.needs(taints), tp.additions(false, true)}
}

// additions draws the buttons that supply the other half of the picture.
func (tp *Pane) additions(node, toleration bool) ui.Node {
	return ui.When(tp.Sliders.Editable && !tp.Sliders.InLesson() && (node || toleration), ui.El("p.actions",
		ui.When(node, ui.Button("button", ui.Act(action.Add, string(starter.TaintedNode)), "Add a tainted node")),
		ui.When(toleration, ui.Button("button", ui.Act(action.Add, string(starter.Toleration)), "Add a toleration"))))
}

func (tp *Pane) toleration(t result.OwnToleration) ui.Node {
	var line ui.Node
	if threshold, numeric := knob.Threshold(tp.Run, t.Item, t.Index); numeric {
		line = tp.numberLine(t.Toleration, tp.Sliders.Scaled(threshold))
	}
	return ui.El("div.accepts", ui.Sentence(ui.El("strong", ui.El("code", t.Item.Name())), " "+say.Tolerates(t.Toleration)+"."), line,
		ui.Description(say.TolerationReach(tp.Run, t.Toleration)))
}

// numberLine draws the nodes as dots at their taints' values. The accepted values are shaded, and the threshold is a slider's handle.
func (tp *Pane) numberLine(t kube.Toleration, k knob.Knob) ui.Node {
	const mostMarks, labelGap = 400, 0.2
	x := func(value int64) float64 { return float64(value-k.Min) / float64(k.Max-k.Min) }
	label := func(class string, at float64, y, text string) ui.Node {
		anchor := ui.Choose(at < 0.1, "start", ui.Choose(at > 0.9, "end", "middle"))
		return ui.El("text."+class, ui.Attrs("x", ui.Percent(at), "y", y, "text-anchor", anchor), text)
	}
	from, to := 0.0, x(k.Value)
	if t.Operator == "Gt" {
		from, to = to, 1
	}
	marks := []ui.Node{ui.Bar("track", 0, 1, 30, 8), ui.Bar("accepted", from, to, 30, 8), label("threshold", x(k.Value), "58", t.Operator+" "+k.Text()),
		ui.When(x(k.Value) > labelGap, label("end", 0, "58", ui.Number(k.Min))), ui.When(x(k.Value) < 1-labelGap, label("end", 1, "58", ui.Number(k.Max)))}
	values, labeled := tp.Run.TaintValues(t), [2]float64{-1, -1}
	for i := 0; i < len(values) && len(marks) < mostMarks; {
		first := values[i]
		var names []string
		for ; i < len(values) && values[i].Value == first.Value; i++ {
			names = append(names, values[i].Node.Name())
		}
		at, class := x(first.Value), ui.Choose(tp.Run.Matcher().Tolerates(&t, &first.Taint), "inside", "outside")
		text := ui.Choose(len(names) == 1, scene.HostName(names[0]), words.Count(len(names), "node")) + " (" + ui.Number(first.Value) + ")"
		marks = append(marks, ui.El("circle."+class, ui.Attrs("cx", ui.Percent(at), "cy", "34", "r", "5"), ui.Tip(text)))
		// Labels take the lower row if there is room, and otherwise the upper one.
		if row := slices.IndexFunc(labeled[:], func(last float64) bool { return at-last > 2*labelGap }); row >= 0 {
			marks, labeled[row] = append(marks, label("name", at, [...]string{"22", "9"}[row], text)), at
		}
	}
	return ui.El("div.numberline", ui.Picture("line", marks), tp.Sliders.Handle("handle", k))
}

func (tp *Pane) needs(taints []result.NodeTaint) ui.Node {
	const few = 8
	from, to, pager := tp.Page("taints", len(taints), few)
	var rows []ui.Node
	var meanings ui.Ditto
	for _, own := range taints[from:to] {
		rows = append(rows, ui.El("tr", ui.El("td.name", scene.TargetLink("node", own.Node.Name())), ui.El("td.code", own.Taint.String()),
			ui.El("td.prose", meanings.Prose(words.Sentences(say.NeededToleration(own.Taint), say.TaintEffect(own.Taint))))))
	}
	return ui.Group{ui.Table("Taints", []string{"Node", "Taint", "What it means"}, rows), pager}
}
