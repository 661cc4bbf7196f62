package main

import (
	"io"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// sweepEntry and sweepCell are the JSON of kubewhen sweep. A time that never ends is null.
type sweepEntry struct {
	Target    string      `json:"target"`
	Drain     *sweepDrain `json:"drain,omitempty"`
	Workloads []sweepCell `json:"workloads"`
}

type sweepDrain struct {
	Seconds *float64 `json:"seconds"`
	Blocked string   `json:"blocked"`
	Unknown string   `json:"unknown,omitempty"`
}

type sweepCell struct {
	Object          string      `json:"object"`
	DownSeconds     *float64    `json:"downSeconds"`
	RecoverySeconds *float64    `json:"recoverySeconds"`
	Reason          string      `json:"reason,omitempty"`
	Harm            assess.Harm `json:"harm"`
	RestsOn         []string    `json:"restsOn"`
}

func sweepCommand(std streams) *cobra.Command {
	c := newCall(std, &cobra.Command{
		Use: "sweep [FILE...]", Short: "Fail or drain each node in turn, and show the impact on each workload",
		Example: examples("sweep cluster.json", "sweep --drain --cluster"),
	})
	asJSON := c.Flags().Bool("json", false, "print the results as JSON")
	drains := c.Flags().Bool("drain", false, "drain each node instead of failing it")
	c.acceptNow()
	c.acceptNodes()
	c.acceptSources()
	return c.does(func() error {
		simulation, err := c.start()
		if err != nil {
			return err
		}
		settled := result.Settle(simulation)
		hasErrors := c.reportAside(say.Diagnostics(settled), problem.Note)
		s := assess.NewSweep(settled, *drains)
		c.advance("Testing each node", s)
		c.print(func(out io.Writer) {
			if *asJSON {
				write(out, "[")
				streamEntries(out, sweepEntries(s), "")
				write(out, "]\n")
			} else {
				write(out, "%s", sweepTable(s).Text())
			}
		})
		return failIf(hasErrors)
	})
}

func seconds(t result.Time) *float64 {
	if t == result.Never {
		return nil
	}
	return new(t.Seconds())
}

// sweepEntries makes one entry at a time, since each has a cell for every workload.
func sweepEntries(s *assess.Sweep) iter.Seq[sweepEntry] {
	return func(yield func(sweepEntry) bool) {
		for _, c := range s.Cases {
			entry := sweepEntry{Target: c.Target.String(), Workloads: make([]sweepCell, len(s.Workloads))}
			if s.Drains {
				entry.Drain = &sweepDrain{seconds(c.Took), c.Blocked, c.Unknown}
			}
			for j, w := range s.Workloads {
				impact := c.Impacts[w.ID()]
				entry.Workloads[j] = sweepCell{w.Key(), seconds(impact.Down), seconds(impact.Recovery), impact.Why, impact.Harm(), problem.Names(impact.RestsOn...)}
			}
			if !yield(entry) {
				return
			}
		}
	}
}

func sweepTable(s *assess.Sweep) answer.Table {
	table := answer.Table{Title: "Impact of each node or zone failure", Rows: [][]string{{"Target", "Workload", "Impact", "Why"}}}
	if s.Drains {
		table.Title = "Impact of draining each node"
	}
	unseen := slices.DeleteFunc(slices.Clone(s.Workloads), func(w result.Workload) bool {
		return len(s.Cases) == 0 || !w.Opaque() && !s.Cases[0].Impacts[w.ID()].Idle
	})
	for _, w := range unseen {
		impact := s.Cases[0].Impacts[w.ID()]
		table.Rows = append(table.Rows, []string{"any", w.Key(), impact.String(), impact.Why})
	}
	for _, c := range s.Cases {
		switch {
		case c.Blocked != "":
			table.Rows = append(table.Rows, []string{c.Target.String(), "", "drain blocked", c.Blocked})
		case c.Unknown != "":
			table.Rows = append(table.Rows, []string{c.Target.String(), "", "drain unknown", c.Unknown})
		case s.Drains:
			table.Rows = append(table.Rows, []string{c.Target.String(), "", "drained in " + words.Duration(c.Took), ""})
		case len(c.Impacts) == len(unseen):
			table.Rows = append(table.Rows, []string{c.Target.String(), words.Pick(len(unseen)+1, "all", "all others"), assess.Impact{}.String(), ""})
		}
		for _, w := range s.Workloads {
			if impact, harmed := c.Impacts[w.ID()]; harmed && !w.Opaque() && !impact.Idle {
				table.Rows = append(table.Rows, []string{c.Target.String(), w.Key(), impact.String(), impact.Why})
			}
		}
	}
	return table
}
