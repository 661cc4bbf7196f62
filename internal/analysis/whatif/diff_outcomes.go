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

// outcome is one result of a simulation, such as how long a drain takes.
type outcome struct {
	topic, subject, text string
	absent               string // This is the label for a simulation that doesn't have the outcome.
	failed               bool
	healthy              bool // Adding or removing a healthy object is not listed as a changed outcome.
}

// outcomes are kept in order, each under a key that identifies it in another simulation too.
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
		o := outcome{topic: "outcome", subject: "the upgrade at +" + words.Duration(u.From()), text: ending, absent: "no upgrade"}
		if run.OutcomeOf(u).State != result.UpgradeFinished {
			o.failed = true
		}
		all.add("", o)
	}
	for _, d := range run.Drains() {
		for turn := range d.Turns().Values() {
			o := outcome{topic: "drain", subject: words.Code(run.NodeName(turn.Node)), text: "takes " + words.Duration(turn.To-turn.From), absent: "not drained"}
			if turn.Obstacle != nil {
				o.text, o.failed = "blocked", true
			}
			all.add(o.subject, o)
		}
	}
	all.addNodes(run)
	for _, d := range say.Diagnostics(run) {
		key := d.Code.String() + " " + d.Object
		if _, isRepeat := all.byKey[d.Severity.String()+" "+key]; isRepeat || d.Severity == problem.Note {
			continue
		}
		o := outcome{topic: d.Severity.String(), subject: "the input", text: words.Code(d.Code.String()), absent: "none", failed: true}
		if d.Object != "" {
			o.subject = words.Code(d.Object)
		}
		all.add(key, o)
	}
	return all
}

var nodeLabels = map[result.NodeStatus]string{
	result.NodeWell: "Ready", result.NodeCordoned: "cordoned", result.NodeNotReady: "NotReady",
	result.NodeSilent: "heartbeats stop", result.NodeUnknown: "marked unreachable", result.NodeDeleted: "deleted",
}

// addNodes records each time that a node is cordoned, fails, recovers or is deleted.
func (all *outcomes) addNodes(run *result.Run) {
	const most = 4
	for n := range run.Nodes().Values() {
		var turns []string
		status := result.NodeWell
		for i := range n.Timeline().Len() {
			passing := i+1 < n.Timeline().Len() && n.Timeline().At(i+1).From == n.Timeline().At(i).From
			if next := result.StatusOf(new(n.Timeline().At(i))); next != status && !passing {
				status, turns = next, append(turns, nodeLabels[next]+" at +"+words.Duration(n.Timeline().At(i).From))
			}
		}
		all.add(n.Name(), outcome{topic: "node status", subject: words.Code(n.Name()), text: cmp.Or(words.Some(turns, most), "Ready"),
			absent: "doesn't exist", healthy: turns == nil})
	}
}

func diffOutcomes(before, after *result.Run) (differences []Difference) {
	old, current := outcomesOf(before), outcomesOf(after)
	for _, key := range current.keys {
		if was, is := old.byKey[key], current.byKey[key]; was.text != is.text && (was.text != "" || !is.healthy) {
			differences = append(differences, changed(is.topic, is.subject, cmp.Or(was.text, is.absent), is.text, is.failed && !was.failed))
		}
	}
	for _, key := range old.keys {
		if was := old.byKey[key]; current.byKey[key].text == "" && !was.healthy {
			differences = append(differences, changed(was.topic, was.subject, was.text, was.absent, false))
		}
	}
	return differences
}

// DiffReports returns the first difference in each part of the reports of two simulations. It finds small changes that Diff leaves out.
func DiffReports(before, after *result.Run) (differences []Difference) {
	var reports [2]reflect.Value
	for i, run := range []*result.Run{before, after} {
		describe := answer.Brief
		if answer.Fits(run) {
			describe = answer.Report
		}
		r := describe(run, 0, "")
		for j := range r.Diagnostics {
			r.Diagnostics[j].Line, r.Diagnostics[j].Column = 0, 0 // Adding a comment moves lines, but changes no result.
		}
		reports[i] = reflect.ValueOf(r).Elem()
	}
	for i := range reports[0].NumField() {
		if path, from, to := firstChange(reports[0].Field(i), reports[1].Field(i)); from != "" {
			differences = append(differences, changed("report field", words.Code(strings.ToLower(reports[0].Type().Field(i).Name+path)), from, to, false))
		}
	}
	return differences
}

// firstChange finds the first place where two values differ. Before and after are "" if there is none.
func firstChange(was, is reflect.Value) (path, before, after string) {
	if reflect.DeepEqual(was.Interface(), is.Interface()) {
		return "", "", ""
	}
	switch {
	case was.Kind() == reflect.String:
		return "", cmp.Or(was.String(), "empty"), cmp.Or(is.String(), "empty")
	case was.Kind() == reflect.Slice:
		for i := range min(was.Len(), is.Len()) {
			if path, before, after := firstChange(was.Index(i), is.Index(i)); before != "" {
				return "[" + strconv.Itoa(i) + "]" + path, before, after
			}
		}
		return "", words.Count(was.Len(), "item"), words.Count(is.Len(), "item")
	case was.Kind() == reflect.Struct && was.Type().Field(0).IsExported():
		for i := range was.NumField() {
			if path, before, after := firstChange(was.Field(i), is.Field(i)); before != "" {
				return "." + was.Type().Field(i).Name + path, before, after
			}
		}
	}
	old, _ := json.Marshal(was.Interface()) // Plain data always encodes.
	current, _ := json.Marshal(is.Interface())
	if string(old) == string(current) {
		return "", "", ""
	}
	return "", strings.Trim(string(old), `"`), strings.Trim(string(current), `"`)
}
