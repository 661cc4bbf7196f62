package session

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/starter"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// adjust writes a slider's value into the YAML.
func (a use) adjust() error {
	run := a.latest.Run
	k, found := knob.Find(run, a.argument)
	value, err := strconv.ParseInt(a.value, 10, 64)
	if !found || err != nil {
		return errors.New("that field is no longer in your YAML")
	}
	if a.state.Held.ID != k.ID || int64(a.state.Held.Min) > k.Value || int64(a.state.Held.Max) < k.Value {
		a.state.Held = nav.Held{ID: k.ID, Min: int(k.Min), Max: int(k.Max)}
	}
	if value == k.Value {
		return nil
	}
	// The first change can make another tab the default, which would take the slider away.
	if a.state.Tab == "" && a.state.App {
		a.state.Tab = a.screen(a.state).OpenTab()
	}
	if k.Item != nil {
		return a.accept(edit.Object(k.Item, a.editor(), k.Changes(value)...))
	}
	// Moving the last event moves the end of the simulation, so the timeline is held at its present scale.
	if clock := a.state.Clock(run); k.Field == "at" && run.Spec().Duration == nil {
		a.state.Show(clock.From, clock.To-clock.From)
	}
	return a.changeScenario(k.Changes(value)...)
}

// add inserts an object or an event. It first adds a workload if the addition would have nothing to act on.
func (a use) add() error {
	name, run := starter.Name(a.argument), a.latest.Run
	a.state.Dialog = ""
	if !starter.NeedsWorkload(run, name) {
		return a.addTo(run, name)
	}
	workload, _ := starter.Manifest(run, starter.Workload, "")
	a.replaceText(manifest.AppendDocument(a.text, workload))
	err := a.addTo(result.Finish(sim.New(a.edited(), a.start)), name)
	a.Message = append(prose("Added a Deployment first. "), a.Message...)
	return err
}

func (a use) addTo(run *result.Run, name starter.Name) error {
	switch name {
	case starter.Toleration:
		item, change, err := starter.NewToleration(run, a.state.Adjusting)
		if err != nil {
			return err
		}
		a.tell("Added a toleration to %s.", words.Code(item.Name()))
		return a.accept(edit.Object(item, a.editedFile(), change))
	case starter.Failure:
		at := a.state.Clock(run).Cursor.Truncate(time.Second)
		node, err := starter.NodeToFail(run, at)
		if err != nil {
			return err
		}
		a.argument = "node " + node
		return a.addEventAt(run, cmp.Or(at, time.Minute), "fail")
	case starter.Workload, starter.CronJob, starter.Node, starter.TaintedNode, starter.Budget:
	}
	added, err := starter.Manifest(run, name, a.state.Adjusting)
	if err == nil {
		a.replaceText(manifest.AppendDocument(a.editedFile().Text, added))
		kind := starter.Choices[slices.IndexFunc(starter.Choices, func(c starter.Choice) bool { return c.Name == name })].Kind
		a.tell("Added a %s at the end of your YAML.", kind)
		if kind == "Node" && run.OnSampleNodes() && run.Nodes().Len() > 0 {
			a.tell("Added a Node at the end of your YAML. The sample nodes are written out too, so that they stay.")
		}
	}
	return err
}
