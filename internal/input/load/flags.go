package load

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/input/aws"
	"github.com/kubewhen/kubewhen/internal/input/command"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/input/shell"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// readWindowFlags reads the flags of a maintenance window that were pasted without their command. Only the schedule is required.
func readWindowFlags(c manifest.Content) *parsed {
	document, fault := parse(c)
	end := tree.Edit{From: len(c.Text), To: len(c.Text)}
	switch {
	case fault != nil:
		end.Insert = c.Text[fault.From:min(fault.From+1, len(c.Text))]
		if fault.To == len(c.Text) && (end.Insert == `"` || end.Insert == "'") {
			fault.RepairedBy("Close the quote", end)
		}
		return failed(fault)
	case document.Root.Get("Schedule") == nil:
		end.Insert = ` --schedule "cron(0 2 ? * TUE#2 *)"`
		return failed(manifest.NewFault(problem.Fragment, 0, len(c.Text), "These flags adjust a maintenance window's schedule, but `--schedule` is missing. Add it.").
			RepairedBy("Add a sample schedule", end))
	}
	return gave(aws.ReadFlags(document.Root))
}

// readGateFlag reads a --feature-gates flag, as it is passed to the API server or the scheduler.
func readGateFlag(text string) *parsed {
	list, _, err := command.Split(strings.Replace(text, "=", " ", strings.Count(text, "--feature-gates=")))
	if err != nil {
		return failed(shell.CommandFault(err))
	}
	fault := manifest.NewFault(problem.NotModeled, 0, len(text),
		fmt.Sprintf("This flag has no effect, because the only feature gate that kubewhen models is %s.", words.Code(scenario.Gate)))
	fault.Severity = problem.Warning
	for pair := range strings.SplitSeq(list[min(1, len(list)-1)].Text, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
		if name != scenario.Gate {
			continue
		}
		on, err := strconv.ParseBool(value)
		if err != nil {
			return failed(manifest.NewFault(problem.Invalid, 0, len(text), fmt.Sprintf("Set the feature gate %s to `true` or `false`.", words.Code(name))))
		}
		gates := &manifest.Gates{Header: kube.Header{Kind: manifest.GatesID}, Comparisons: on}
		return gave(&manifest.Entry{Object: gates, ID: manifest.GatesID, Kind: manifest.GatesID})
	}
	return failed(fault)
}
