package main

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/analysis/fleet"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func schedulesCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "schedules [FILE...]", Short: "Chart when the schedules run, or export them as a calendar",
		Example: examples("schedules --over week deploy/", "schedules --ics --cluster > runs.ics"),
	})
	over := c.choice("over", "day", "the `period` to chart (day, week or month)", "day", "week", "month")
	asCalendar := c.Flags().Bool("ics", false, "print the next 100 runs of each schedule as an iCalendar file")
	c.acceptNow()
	c.acceptSources()
	return c.does(func() error {
		span, known := fleet.Spans[*over]
		if !known {
			return usageErrorf("`--over` must be `day`, `week` or `month`.")
		}
		simulation, err := c.start()
		if err != nil {
			return err
		}
		run := result.Finish(simulation)
		hasErrors := c.reportAside(say.Diagnostics(run), problem.Warning)
		if *asCalendar {
			c.printCalendar(run)
		} else {
			c.print(func(out io.Writer) {
				printFleet(out, run, fleet.New(run, run.Start().Truncate(time.Hour), span).Finish())
			})
		}
		return failIf(hasErrors)
	})
}

func (c *call) printCalendar(run *result.Run) {
	if run.Input().Private() != "" {
		c.note(run.Input().SayStripped())
		run = result.Finish(sim.New(strip.Copy(run.Input()), c.from))
	}
	file, remark := answer.Calendar(run)
	write(c.out, "%s", file)
	c.note(remark)
}

func printFleet(out io.Writer, run *result.Run, p *fleet.Picture) {
	const width = 72
	if len(p.Rows) == 0 {
		write(out, "The input has no schedules.\n")
		return
	}
	strip := func(mark func(from, to int) rune) string {
		marks := make([]rune, width)
		for i := range marks {
			marks[i] = mark(i*fleet.Columns/width, (i+1)*fleet.Columns/width)
		}
		return string(marks)
	}
	title := fmt.Sprintf("Schedules from %s (each column is %s)", p.From.Format(say.DateTime), words.Duration(p.To.Sub(p.From)/width))
	table := answer.Table{Title: title, Rows: [][]string{
		{"Concurrent runs", strip(func(from, to int) rune {
			var most int64
			for _, load := range p.Load[from:to] {
				most = max(most, load.Jobs)
			}
			return []rune(" ▁▂▃▄▅▆▇█")[(8*most+p.MostJobs.Jobs-1)/max(1, p.MostJobs.Jobs)*min(1, most)]
		}), "Runs"},
	}}
	for _, row := range p.Rows {
		table.Rows = append(table.Rows, []string{say.NameOf(row.Schedule), strip(func(from, to int) rune {
			switch {
			case !slices.Contains(row.Busy[from:to], true):
				return '·'
			case row.Lasts():
				return '░'
			}
			return '█'
		}), words.Number(row.Runs)})
	}
	if limit := say.FleetLimit(run, p); limit != "" {
		write(out, "%s\n", limit)
	}
	write(out, "%s\n\n%s", say.Peak(p, time.UTC), table.Text())
	var lines []string
	for _, change := range p.Changes {
		lines = append(lines, say.Change(change))
	}
	for _, row := range p.Rows {
		var names []string
		for _, other := range p.Overlaps[row.Schedule] {
			names = append(names, say.NameOf(other))
		}
		if names != nil {
			lines = append(lines, fmt.Sprintf("Maintenance window %s overlaps %s.", words.Code(say.NameOf(row.Schedule)), words.And(words.Codes(names))))
		}
	}
	for _, line := range append(lines, say.FleetRests(run, p)) {
		if line != "" {
			write(out, "\n%s\n", printable(line))
		}
	}
}
