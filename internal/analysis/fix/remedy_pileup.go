package fix

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// forPileUp staggers the schedules' minutes. It first moves only the CronJobs that had to wait, and then all that overlap.
func forPileUp(run *result.Run) (remedies []remedy) {
	var waiting, all []result.Workload
	var longest time.Duration
	note := func(list *[]result.Workload, w result.Workload) {
		if !slices.Contains(*list, w) {
			*list = append(*list, w)
			longest = max(longest, run.Length(run.FindSchedule(w.Key())))
		}
	}
	for _, wait := range whatif.PileUps(run) {
		for _, rival := range wait.Rivals {
			note(&all, rival)
		}
		note(&all, run.Root(wait.Pod))
		note(&waiting, run.Root(wait.Pod))
	}
	length := int(min(longest/time.Minute+1, 59))
	for i, movers := range [][]result.Workload{waiting, all} {
		// The first step fits as many start times in an hour as possible, and the second doubles the gaps. The third gives each CronJob its own start time.
		for _, step := range []int{length, 2 * length, max(1, 60/(len(movers)+1-i))} {
			if turns := 59/step + i; turns > 0 {
				remedies = append(remedies, staggering(movers, func(n int) int { return step * (n%turns + 1 - i) }))
			}
		}
	}
	return remedies
}

func staggering(movers []result.Workload, delay func(n int) int) remedy {
	var items []*manifest.Item
	var expressions, moves []string
	for n, w := range movers {
		if expression, ok := w.CronVersion().Schedule.Staggered(delay(n)); ok {
			items, expressions = append(items, w.Item()), append(expressions, expression)
			moves = append(moves, words.Code(w.Name())+" to "+words.Code(expression))
		}
	}
	return remedy{group: "stagger", title: "Stagger the schedules by moving " + words.Some(moves, 3), edit: func(d *draft) error {
		for i, item := range items {
			if err := d.change(item, edit.Set("spec.schedule", tree.Str(expressions[i]))); err != nil {
				return err
			}
		}
		return nil
	}}
}
