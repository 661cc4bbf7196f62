// Package resume stops random stories at a random moment, dumps the cluster, and requires the same future from the dump.
package resume

import (
	"cmp"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/present/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

var (
	seeds = flag.Int("seeds", 2000, "how many stories to play")
	only  = flag.Int("seed", -1, "play only this story, and print it with its dump")
)

func prepare(t *testing.T, text string) *sim.Simulation {
	input := load.NewLoader().Load(manifest.File{Name: "input", Text: text})
	for _, d := range input.Diagnostics {
		require.NotEqual(t, problem.Error, d.Severity, d.Message)
	}
	return sim.New(input, sim.Options{})
}

func simulate(t *testing.T, text string) *cluster.Cluster {
	end, _ := prepare(t, text).Finish()
	return end
}

// garbled matches a time before the start that is written as one after it, a time that never comes, and a faulty format string.
var garbled = regexp.MustCompile(`\+-|in -|for -|\b(10675|3650)\dd|%!`)

func TestEveryDumpIsDescribedInProperSentences(t *testing.T) {
	kinds := map[string]bool{}
	for seed := range *seeds / 4 {
		s := newStory(uint64(seed))
		at := 1 + s.IntN(600)
		text, _ := dump(simulate(t, s.until(at)))
		r := answer.Brief(result.Finish(prepare(t, text+s.scenario(at, storyLength))), 0, "")
		for _, incident := range r.Incidents {
			kinds[incident.Kind] = true
			assert.NotEmpty(t, incident.Next, "seed %d: %s", seed, incident.Now)
		}
		assert.Empty(t, garbled.FindString(answer.Markdown(r)), "seed %d", seed)
	}
	assert.Len(t, kinds, 9, "every kind but a deleted node, node pressure and a finalizer")
}

// change is one thing that happens to a workload.
type change struct {
	at             time.Duration // since the story began
	workload, what string
	node           string
}

func (c change) String() string {
	return fmt.Sprint(c.at.Seconds(), " ", c.workload, " ", c.what, " ", c.node)
}

// futureOf lists the changes after a time. In a simulation that starts from a dump, it also lists what happens at the start, which should be nothing.
func futureOf(c *cluster.Cluster, after time.Duration) (changes []change) {
	shift := c.Start.Sub(storyStart)
	add := func(at cluster.Time, workload, what, node string, wasDumped bool) {
		if at != cluster.Never && (at+shift > after || shift > 0 && !wasDumped) {
			name, _, _ := strings.Cut(workload, "-") // A dump doesn't show the CronJob of a deleted Job, and a volume's name is random.
			changes = append(changes, change{at + shift, name, what, node})
		}
	}
	for _, p := range c.Pods {
		name, node, dumped := c.Root(p).Name, "", p.Dumped()
		if p.Node != cluster.None {
			node = c.Nodes[p.Node].Name
		}
		add(p.Created, name, "created", "", dumped != nil)
		add(p.Bound, name, "bound", node, dumped != nil && dumped.Spec.NodeName != "")
		add(p.Deleted, name, "deleted", node, dumped != nil && !dumped.Metadata.DeletionTimestamp.IsZero())
		add(p.Stopped, name, "stopped", node, dumped != nil && dumped.Status.Terminal())
		add(p.Gone, name, "gone", node, false)
	}
	// The ready count also shows pods that become Ready for a second time.
	levels := map[change]int{}
	for _, level := range c.History.Replicas {
		levels[change{at: level.At, workload: c.Workloads[level.Workload].Name}] = level.Live
	}
	for key, live := range levels {
		add(key.at, key.workload, fmt.Sprint("has ", live, " ready"), "", true)
	}
	for i := range c.Events.Len() {
		switch e := c.Event(i); e.Reason {
		case "ProgressDeadlineExceeded", "Completed", "BackoffLimitExceeded", "DeadlineExceeded", "FailedIndexes", "SuccessfulRescale", "TaintAdded", "ForceDetached":
			add(e.At, e.Object, e.Reason, "", false)
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.String(), b.String())) })
	return changes
}

// untilTie cuts two futures at the first instant at which they differ, if chance decides that instant on a real cluster too.
// That is so when they delete different ones of several equal pods, or when several workloads race for the same room.
func untilTie(want, got []change) (_, _ []change, tied bool) {
	first := 0
	for first < min(len(want), len(got)) && want[first] == got[first] {
		first++
	}
	if first == min(len(want), len(got)) {
		return want, got, false
	}
	at := min(want[first].at, got[first].at)
	list := func(changes []change, what ...string) (workloads, nodes []string) {
		for _, c := range changes {
			if c.at == at && slices.Contains(what, c.what) {
				workloads, nodes = append(workloads, c.workload), append(nodes, c.node)
			}
		}
		return workloads, nodes
	}
	wantDeleted, wantNodes := list(want, "deleted")
	gotDeleted, gotNodes := list(got, "deleted")
	wantNew, _ := list(want, "created", "bound")
	gotNew, _ := list(got, "created", "bound")
	race := wantNew != nil && gotNew != nil && len(slices.Compact(slices.Concat(wantNew, gotNew))) > 1
	if !race && (!slices.Equal(wantDeleted, gotDeleted) || slices.Equal(wantNodes, gotNodes)) {
		return want, got, false
	}
	later := func(c change) bool { return c.at >= at }
	return slices.DeleteFunc(want, later), slices.DeleteFunc(got, later), true
}

func TestADumpHasTheSameFutureAsTheStoryThatItInterrupts(t *testing.T) {
	const tries = 30
	compared, ties, changes, hiddenBy := 0, 0, 0, map[string]int{}
	for seed := range *seeds {
		if *only >= 0 && seed != *only {
			continue
		}
		s := newStory(uint64(seed))
		for range tries {
			at := 1 + s.IntN(600)
			text, hidden := dump(simulate(t, s.until(at)))
			if hidden != "" {
				hiddenBy[hidden]++
				continue
			}
			text += s.scenario(at, storyLength)
			if *only >= 0 {
				t.Log(s.until(storyLength), text)
			}
			after := time.Duration(at) * time.Second
			want, got, tied := untilTie(futureOf(simulate(t, s.until(storyLength)), after), futureOf(simulate(t, text), after))
			assert.True(t, slices.Equal(want, got), "seed %d, dumped at %ds: %s", seed, at, firstDifference(want, got))
			compared, changes = compared+1, changes+len(want)
			if tied {
				ties++
			}
			break
		}
	}
	t.Logf("%d stories with %d changes, of which %d end early at a tie. Moments that no dump can decide: %v", compared, changes, ties, hiddenBy)
	if *only < 0 {
		assert.Greater(t, compared, *seeds*99/100)
		assert.Less(t, ties, *seeds/50)
	}
}

func firstDifference(want, got []change) string {
	for len(want) > 0 && len(got) > 0 && want[0] == got[0] {
		want, got = want[1:], got[1:]
	}
	return fmt.Sprintf("the story has %v, but the dump has %v", want[:min(3, len(want))], got[:min(3, len(got))])
}
