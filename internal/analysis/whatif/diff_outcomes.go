package whatif

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// outcome is one thing that can be said of a run. Where a run lacks it, the absent text stands for it.
type outcome struct {
	topic, subject, text, absent string
	harm                         result.Time
}

// outcomes are kept in order, and by a key that is the same in another run.
type outcomes struct {
	keys  []string
	byKey map[string]outcome
}

func (all *outcomes) add(key string, o outcome) {
	key = o.topic + " " + key
	for _, taken := all.byKey[key]; taken; _, taken = all.byKey[key] {
		key += "+"
	}
	all.keys, all.byKey[key] = append(all.keys, key), o
}

func outcomesOf(run *result.Run) *outcomes {
	all := &outcomes{byKey: map[string]outcome{}}
	for _, u := range run.RequestedUpgrades() {
		ending, _ := say.UpgradeEnding(run, u)
		o := outcome{"Outcome", "the upgrade at +" + words.Duration(u.From()), ending, "none", 0}
		if run.OutcomeOf(u).State != result.UpgradeFinished {
			o.harm = 1
		}
		all.add("", o)
	}
	for _, d := range run.Drains() {
		for turn := range d.Turns().Values() {
			o := outcome{"Drain", run.Node(turn.Node).Name(), "takes " + words.Duration(turn.To-turn.From), "not drained", 0}
			if turn.Obstacle != nil {
				o.text, o.harm = "blocked", 1
			}
			all.add(o.subject, o)
		}
	}
	all.addDowntime(run)
	all.addNodes(run)
	for _, d := range say.Diagnostics(run) {
		if d.Severity != problem.Note {
			all.add(d.Code.String()+" "+d.Object, outcome{words.Capital(d.Severity.String()), cmp.Or(d.Object, "the text"), d.Code.String(), "none", 1})
		}
	}
	return all
}

func (all *outcomes) addDowntime(run *result.Run) {
	levels := run.Levels()
	for _, w := range run.Roots() {
		if !w.IsService() || w.Replicas() == 0 || w.Opaque() {
			continue
		}
		if length, ever := result.TimeBelow(levels[w.ID()], 1); ever {
			all.add(w.Key(), outcome{"Downtime", w.Name(), "down " + say.Down(length), "never down", result.Add(length, 1)})
		} else if length, ever := result.TimeBelow(levels[w.ID()], levels[w.ID()][0].Live); ever {
			all.add(w.Key(), outcome{"Replicas", w.Name(), "short " + say.Down(length), "never short", result.Add(length, 1)})
		}
	}
}

// addNodes tells of each time that a node is cordoned, fails, recovers or goes.
func (all *outcomes) addNodes(run *result.Run) {
	const most = 4
	for n := range run.Nodes().Values() {
		var turns []string
		status := result.NodeWell
		for i := range n.Timeline().Len() {
			passing := i+1 < n.Timeline().Len() && n.Timeline().At(i+1).From == n.Timeline().At(i).From
			if next := result.StatusOf(new(n.Timeline().At(i))); next != status && !passing {
				status, turns = next, append(turns, cmp.Or(string(next), "Ready")+" at +"+words.Duration(n.Timeline().At(i).From))
			}
		}
		if turns != nil {
			all.add(n.Name(), outcome{"Node", n.Name(), words.Some(turns, most), "always Ready", 0})
		}
	}
}

func diffOutcomes(before, after *result.Run) (differences []Difference) {
	old, current := outcomesOf(before), outcomesOf(after)
	for _, key := range current.keys {
		if was, is := old.byKey[key], current.byKey[key]; was.text != is.text {
			differences = append(differences, Difference{is.topic, is.subject, cmp.Or(was.text, is.absent) + " → " + is.text, is.harm > was.harm})
		}
	}
	for _, key := range old.keys {
		if was := old.byKey[key]; current.byKey[key].text == "" {
			differences = append(differences, Difference{was.topic, was.subject, was.text + " → " + was.absent, false})
		}
	}
	return differences
}

// Changes is Diff. If that finds nothing, it is the first difference in each part of the two reports.
func Changes(before, after *result.Run) []Difference {
	differences := Diff(before, after)
	if differences != nil {
		return differences
	}
	var reports [2]reflect.Value
	for i, run := range []*result.Run{before, after} {
		describe := answer.Brief
		if answer.Fits(run) {
			describe = answer.Report
		}
		r := describe(run, 0, "")
		for j := range r.Diagnostics {
			r.Diagnostics[j].Line, r.Diagnostics[j].Column = 0, 0 // a new comment changes no answer
		}
		reports[i] = reflect.ValueOf(r).Elem()
	}
	for i := range reports[0].NumField() {
		if path, change := firstChange(reports[0].Field(i), reports[1].Field(i)); change != "" {
			differences = append(differences, Difference{"Detail", strings.ToLower(reports[0].Type().Field(i).Name + path), change, false})
		}
	}
	return differences
}

func firstChange(was, is reflect.Value) (path, change string) {
	if reflect.DeepEqual(was.Interface(), is.Interface()) {
		return "", ""
	}
	switch {
	case was.Kind() == reflect.Slice:
		for i := range min(was.Len(), is.Len()) {
			if path, change := firstChange(was.Index(i), is.Index(i)); change != "" {
				return "[" + strconv.Itoa(i) + "]" + path, change
			}
		}
		return "", words.Number(was.Len()) + " → " + words.Number(is.Len())
	case was.Kind() == reflect.Struct && was.Type().Field(0).IsExported():
		for i := range was.NumField() {
			if path, change := firstChange(was.Field(i), is.Field(i)); change != "" {
				return "." + was.Type().Field(i).Name + path, change
			}
		}
	}
	old, _ := json.Marshal(was.Interface()) // plain data always encodes
	current, _ := json.Marshal(is.Interface())
	if string(old) == string(current) {
		return "", ""
	}
	return "", string(old) + " → " + string(current)
}
