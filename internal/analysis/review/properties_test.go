package review_test

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/words"
	"github.com/kubewhen/kubewhen/tests/fixture"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func join(documents []string) string { return strings.Join(documents, "---\n") }

// clusters yields both crowded clusters and roomy ones with varied rules.
func clusters(count uint64) iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		for seed := range count {
			if !yield(seed, fixture.Crowded(seed)) || !yield(seed, join(fixture.Varied(seed, "w"))) {
				return
			}
		}
	}
}

// reproduces checks a row's Scenario independently of the assessment, using the public report and the goal language.
func reproduces(t *testing.T, f *assess.Row, text string) bool {
	run, r := simtest.Simulate(text), engine.Evaluate(text, options)
	require.False(t, r.HasErrors(), r.Diagnostics)
	holds := func(format string, args ...any) bool {
		g, err := goal.Parse(f.Object + " " + fmt.Sprintf(format, args...))
		require.NoError(t, err)
		return g.Check(run).Met
	}
	endsWith := func(ready int) bool {
		return holds("has at least %d running replicas", ready) && !holds("has at least %d running replicas", ready+1)
	}
	switch {
	case f.Code == assess.Pending:
		return holds("is Pending")
	case f.Code == assess.NotReady || f.Code == assess.MaxDoesNotFit:
		return endsWith(f.Ready)
	case f.Code == assess.RolloutStuck:
		return slices.ContainsFunc(r.Diagnostics, func(d report.Diagnostic) bool { return d.Code == string(f.Code) && d.Object == f.Object })
	case f.Code == assess.DrainBlocked:
		return slices.ContainsFunc(r.Drains, func(d report.Drain) bool {
			return d.Outcome != "drained" && slices.ContainsFunc(r.Pods, func(p report.Pod) bool { return p.Owner == f.Object && p.Node == d.Node && p.DeletedAt.IsZero() })
		}) || slices.ContainsFunc(r.Diagnostics, func(d report.Diagnostic) bool { return d.Code == "drain-forced" })
	case f.Code == assess.StaysDegraded:
		return holds("has at least 1 running replica") && !holds("is running")
	case f.Code == assess.MajorityLost:
		return holds("always has at least %d running replicas", f.Ready) && !holds("always has at least %d running replicas", f.Ready+1)
	case f.Down == result.Never:
		return endsWith(0)
	case f.Down == 0:
		return holds("is down for at most 1s") && !holds("is down for at most 0s")
	}
	return holds("is down for at most %s", words.Duration(f.Down)) && !holds("is down for at most %s", words.Duration(f.Down-time.Second))
}

func TestEachFindingIsReproducedByItsScenario(t *testing.T) {
	seen := map[assess.Code]int{}
	for seed, text := range clusters(30) {
		if seed%3 == 0 {
			text += withScenario("startup: 5s, duration: 1m, events: [{at: 0s, fail: n1}]")
		} else if seed%5 == 0 { // Without its nodes, the input gets sample nodes.
			text = join(slices.DeleteFunc(fixture.Varied(seed, "w"), func(document string) bool { return strings.Contains(document, "kind: Node,") }))
		}
		run := simtest.Simulate(text)
		for _, f := range review.New(run, assess.Scope{}, nil).Finish().Findings() {
			if f.Trial.Verb == "" || f.Code == assess.IsUnknown || f.Code == review.PileUp {
				continue
			}
			opened := f.Trial.Open(run, simtest.Editor(text))
			require.True(t, reproduces(t, &f.Row, opened), "seed %d: %s\n%s", seed, f.Message(), opened)
			require.Equal(t, text, edit.Cut(simtest.Simulate(opened).Input().Scenario), "removing the Scenario restores the text")
			seen[f.Code]++
		}
	}
	for _, code := range []assess.Code{
		assess.Pending, assess.NotReady, assess.RolloutStuck, assess.DrainBlocked, assess.MajorityLost, assess.StaysDegraded, assess.MaxDoesNotFit,
		assess.DownOnDrain, assess.DownOnNodeLoss, assess.DownOnZoneLoss, assess.DownOnRestart,
	} {
		assert.Positive(t, seen[code], code)
	}
}

func TestEachFixRemovesItsFindingAndLeavesEveryReplicaReady(t *testing.T) {
	fixed, worse := map[assess.Code]int{}, 0
	for seed, text := range clusters(16) {
		loader := simtest.Loader()
		r := review.New(result.Settle(sim.New(loader.Load(simtest.Editor(text)), sim.Options{Now: options.Now})), assess.Scope{}, nil).Finish()
		for _, p := range r.Problems() {
			f := p.Members[0][0]
			search := fix.ForFinding(r, f, loader)
			for search.Step() {
			}
			for _, edit := range search.Fixes {
				after := reviewOf(edit.Text())
				require.Nil(t, after.Find(f.ID()), "seed %d: %s", seed, edit.Title)
				if !strings.HasPrefix(f.Object, "CronJob/") {
					g, _ := goal.Parse(f.Object + " is running")
					require.True(t, g.Check(simtest.Simulate(edit.Text())).Met, "seed %d: %s", seed, edit.Title)
				}
				for _, other := range after.Findings() {
					if line := r.Assessment.Find(other.Object); line != nil && other.Trial.Verb != "" && other.Severity > line.Severity() {
						require.Contains(t, fmt.Sprint(edit.Effects), other.Title, "seed %d: %s", seed, edit.Title)
						worse++
					}
				}
				fixed[f.Code]++
			}
		}
	}
	assert.GreaterOrEqual(t, len(fixed), 6, fixed)
	assert.Positive(t, worse)
}

// results lists everything about the findings but their wording and their lines.
func results(text, prefix string) []string {
	r := engine.Review(text, options)
	lines := facts(r)
	for i, f := range r.Findings {
		lines[i] += " " + strings.Replace(f.Object, "/default/"+prefix, "/", 1)
	}
	slices.Sort(lines)
	return slices.DeleteFunc(lines, func(line string) bool { return strings.HasSuffix(line, "/extra") })
}

func TestOrderNamesAndOtherWorkloadsChangeNoFinding(t *testing.T) {
	for i := range uint64(25) {
		seed := 130 + i // In cluster 147, the order in which EKS upgrades the nodes decides a finding.
		documents, r := fixture.Varied(seed, "w"), rand.New(rand.NewPCG(seed, 2))
		want := results(join(documents), "w")
		require.Equal(t, want, results(join(fixture.Varied(seed, "other")), "other"), "seed %d, renamed", seed)
		require.Equal(t, want, results(workload("StatefulSet", "extra", "replicas: 5,", "")+"---\n"+join(documents), "w"), "seed %d, added", seed)
		require.Equal(t, want, results(join(documents)+withScenario(fmt.Sprint("pack: true, seed: ", seed)), "w"), "seed %d, other ties", seed)
		r.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		require.Equal(t, want, results(join(documents), "w"), "seed %d, shuffled", seed)
	}
}

func TestOrderDoesNotDecideWhichWorkloadLacksRoom(t *testing.T) {
	var documents []string
	for i, cpu := range []string{"500m", "2", "1", "1500m", "1200m", "700m", "1800m"} {
		documents = append(documents, sized(workload("Deployment", fmt.Sprint("w", i), recreate, ""), cpu))
	}
	want, r := results(nodes("abc")+strings.Join(documents, ""), "w"), rand.New(rand.NewPCG(1, 2))
	require.Contains(t, fmt.Sprint(want), "no-headroom")
	for range 10 {
		r.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		require.Equal(t, want, results(nodes("abc")+strings.Join(documents, ""), "w"))
	}
}

func changes(before, after string) []whatif.Difference {
	c := review.NewChanges(simtest.Simulate(before), simtest.Simulate(after), reviewOf(before), reviewOf(after))
	for c.Step() {
	}
	return c.Differences
}

// editNumber changes one of the text's numbers at random.
func editNumber(seed uint64, text string) string {
	r, numbers := rand.New(rand.NewPCG(seed, 1)), regexp.MustCompile(`\b\d+`).FindAllStringIndex(text, -1)
	at := numbers[len(numbers)-1-r.IntN(1+r.IntN(len(numbers)))]
	return "# a comment\n" + text[:at[0]] + fmt.Sprint(1+r.IntN(9)) + text[at[1]:]
}

func TestAnyChangeInTheAssessmentShowsInTheComparison(t *testing.T) {
	table := func(r *review.Review) map[string]string {
		cells := map[string]string{}
		for _, line := range r.Lines {
			for test, c := range line.Cells {
				if c.Row != nil {
					cells[fmt.Sprint("`", line.Name, "` ", assess.Test(test))] = fmt.Sprint(c.Code, c.Cause, c.Certainty, c.Severity, c.Ready, c.Replicas, c.Down, c.Degraded)
				}
			}
		}
		return cells
	}
	differing := 0
	for seed, text := range clusters(40) {
		edited, listed := editNumber(seed, text), map[string]bool{}
		for _, d := range changes(text, edited) {
			require.NotEqual(t, d.Before, d.After, "seed %d: %v", seed, d)
			listed[d.Subject+" "+d.Topic] = true
		}
		before, after := table(reviewOf(text)), table(reviewOf(edited))
		for _, key := range slices.Concat(kube.Keys(before), kube.Keys(after)) {
			require.Equal(t, before[key] != after[key], listed[key], "seed %d: %s", seed, key)
			differing += map[bool]int{true: 1}[listed[key]]
		}
	}
	assert.Greater(t, differing, 50)
}

func TestAnyEditThatChangesTheReportShowsInWhatChanged(t *testing.T) {
	events := []string{"{at: 5m, fail: n0, for: 20m}", "{at: 5m, run: kubectl drain n1 --ignore-daemonsets --timeout=90s}", "{at: 2m, upgrade: {}, bootTime: 4m}"}
	position := regexp.MustCompile(`"(line|column)":\d+`)
	report := func(text string) string {
		encoded, err := json.Marshal(engine.Evaluate(text, options))
		require.NoError(t, err)
		return position.ReplaceAllString(string(encoded), "")
	}
	differing := 0
	for seed := range uint64(60) {
		text := fixture.Crowded(seed) + withScenario("duration: 3h, events: ["+events[seed%3]+"]")
		require.Empty(t, changes(text, "# a comment\n"+text), "seed %d", seed)
		if edited := editNumber(seed, text); report(text) != report(edited) {
			require.NotEmpty(t, changes(text, edited), "seed %d", seed)
			differing++
		}
	}
	assert.Greater(t, differing, 10)
}

func TestAnEarlierReviewNeverChangesAResult(t *testing.T) {
	reused := 0
	for seed, text := range clusters(20) {
		loader := simtest.Loader()
		of := func(text string, earlier *review.Review) *review.Review {
			return review.New(result.Settle(sim.New(loader.Load(simtest.Editor(text)), sim.Options{Now: options.Now})), assess.Scope{}, earlier)
		}
		steps := func(r *review.Review) (count int) {
			for ; r.Step(); count++ {
			}
			return count
		}
		edited := editNumber(seed, text)
		quick, slow := of(edited, of(text, nil).Finish()), of(edited, nil)
		reused += map[bool]int{true: 1}[steps(quick) < steps(slow)]
		require.Equal(t, slow.Report(), quick.Report(), "seed %d", seed)
	}
	assert.Greater(t, reused, 10)
}
