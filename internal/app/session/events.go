package session

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// event handles a button whose value is the event's verb.
func (a use) event() error {
	if a.value == "grow" || a.value == "repair" {
		return a.changePool()
	}
	return a.addEvent(a.value)
}

// addEvent adds a Scenario event at the playhead. The argument is "node NAME", "zone NAME", "pool NAME" or "all".
func (a use) addEvent(verb string, details ...string) error {
	if verb == "" {
		return nil
	}
	return a.addEventAt(a.shown.Run, a.state.Clock(a.shown.Run).Cursor.Truncate(time.Second), verb, details...)
}

func (a use) addEventAt(run *result.Run, at result.Time, verb string, details ...string) error {
	event := whatif.Event(run, at, verb, a.argument, details...)
	if item := run.Input().Scenario; item != nil {
		// Only the last event counts as a repeat, because an event after an earlier copy may have undone that copy.
		if events := item.Tree().Find("spec.events").Items(); len(events) > 0 && events[len(events)-1].Fingerprint() == event.Fingerprint() {
			return fmt.Errorf("the Scenario already has %s", words.Code(strings.TrimSpace(event.YAML())))
		}
	}
	changes := []edit.Change{edit.Insert("spec.events", event, false)}
	story := run.Timings().Total()*3/2 + time.Minute
	if verb == "upgrade" && run.Spec().Duration != nil {
		changes = append(changes, edit.Remove("spec.duration"))
	} else if run.Spec().Duration != nil && run.End() < at+story {
		changes = append(changes, edit.Set("spec.duration", tree.Str(words.Duration((at+story).Truncate(time.Minute)+time.Minute))))
	}
	if err := a.changeScenario(changes...); err != nil {
		return err
	}
	a.state.Cursor = min(at, a.state.Clock(run).Cursor)
	if verb == "fail" && a.state.Target == "" {
		a.state.Select(nav.Selection{Eviction: true})
	}
	a.tell("Added %s to the Scenario. Press Play to see what happens.", words.Code(strings.TrimSpace(event.YAML())))
	if verb == "upgrade" {
		a.state.Show(0, 0)
		a.state.Open(nav.TabUpgrade)
		a.Reveal = "details"
		if run.Spec().Duration != nil {
			a.Message = append(a.Message, prose(" The Scenario's `duration` was removed, so the simulation lasts as long as the upgrade.")...)
		}
	} else if clock := a.state.Clock(run); clock.To-clock.From > 4*story && verb != "recover" && verb != "uncordon" {
		a.state.Show(at-story/20, story)
	}
	return nil
}

// openTrial appends a Scenario that simulates the trial. The user's own Scenario doesn't change.
func (a use) openTrial(trial whatif.Trial) {
	a.replaceText(trial.Open(a.latest.Run, a.editor()))
	a.state.Select(nav.Selection{})
	a.state.Cursor, a.state.Playing, a.state.Tall, a.state.Tab, a.Reveal = trial.At, false, "", "", "what-if"
	a.state.Show(0, 0)
	if trial.At > time.Hour {
		a.state.Show(trial.At-5*time.Minute, time.Hour)
	}
	a.tell("Added a what-if Scenario at the end of your YAML. Press Play to see what happens.")
}

// openFinding shows one of the review's findings on the timeline.
func (a use) openFinding() error {
	switch f := a.work.findReviewed(a.argument); {
	case f == nil:
		return errBehind
	case f.Trial.Verb == "":
		a.explain(nav.Selection{Schedule: f.Object})
	default:
		a.openRow(&f.Row)
	}
	return nil
}

// openResult shows one cell of the review's grid on the timeline.
func (a use) openResult() error {
	number, object, _ := strings.Cut(a.argument, " ")
	test, err := strconv.ParseUint(number, 10, 8)
	if a.work.Review == nil || err != nil || assess.Test(test) >= assess.TestCount {
		return errBehind
	}
	line := a.work.Review.Assessment.Find(object)
	if line == nil || line.Cells[test].Row == nil {
		return errBehind
	}
	a.openRow(line.Cells[test].Row)
	return nil
}

func (a use) openRow(row *assess.Row) {
	if run := a.latest.Run; row.Trial.IsAsWritten(run) {
		pod := run.PodsOf(run.FindRoot(row.Object)).Find(func(p result.Pod) bool { return row.Pod == "" || p.Name() == row.Pod })
		if pod.Exists() {
			a.explain(nav.Selection{Pod: pod.Name()})
		} else {
			a.tell("%s has no pod to show.", words.Code(row.Name))
		}
		a.state.Cursor = 0
		return
	}
	a.openTrial(row.Trial)
	isLoss := row.Test == assess.NodeLoss || row.Test == assess.ZoneLoss || row.Test == assess.Drain || row.Test == assess.Upgrade
	a.state.Selection = nav.Selection{Pod: row.Pod, Eviction: isLoss}
}

// openCell opens one case of the failure test. The argument is "node NAME" or "zone NAME".
func (a use) openCell() error {
	if sweep := a.work.Sweep; sweep != nil {
		for _, c := range sweep.Cases {
			if c.Target.Kind+" "+c.Target.Name == a.argument {
				a.openTrial(c.Trial)
			}
		}
	}
	return nil
}

func (a use) closeTrial() error {
	if item := a.latest.Run.Input().Scenario; item.IsWhatIf() && item.Source.File.Name == editorName {
		a.replaceText(edit.Cut(item))
		a.state.Cursor, a.state.Playing = 0, false
		a.tell("Removed the what-if Scenario.")
		a.state.Show(0, 0)
		a.state.Select(nav.Selection{})
		if a.work.Sweep != nil {
			a.state.Open(nav.TabWhatIf)
		} else if a.work.Review != nil {
			a.state.Open(nav.TabReview)
		}
	}
	return nil
}
