package goal

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func simulate(t testing.TB, name string) *result.Run {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".yaml")
	require.NoError(t, err)
	input := load.NewLoader().Load(manifest.File{Name: name, Text: string(text)})
	for _, d := range input.Diagnostics {
		require.NotEqual(t, problem.Error, d.Severity, d.Message)
	}
	return result.Finish(sim.New(input, sim.Options{Now: time.Unix(0, 0)}))
}

const met, unmet = true, false

type statement struct {
	text string
	met  bool
	saw  string // This is part of the result's Saw, without backticks.
}

// statements are listed under the file in testdata that they are about.
var statements = map[string][]statement{
	"calm": {
		{"nothing is evicted", met, "No pod is evicted"},
		{"nothing is Pending", met, ""},
		{"web is never evicted.", met, ""},
		{"`web` is running", met, "3 running replicas"},
		{"agent is running", met, "3 running replicas"},
		{"web is Pending", unmet, "No web pod is Pending"},
		{"web is evicted", unmet, "No web pod is evicted"},
		{"web is first evicted at +1m", unmet, "No web pod is evicted"},
		{"web always has at least 3 running replicas", met, ""},
		{"web has at least 4 running replicas", unmet, "At the end of the simulation, web has 3 running replicas"},
		{"web would be evicted within 350s", met, "5m50s"},
		{"web would be evicted within 349s", unmet, "5m50s"},
		{"web would outlast a silence of 349s", met, ""},
		{"web would outlast a silence of 350s", unmet, ""},
		{"agent would be evicted within 30d", unmet, "would never be evicted"},
		{"web requests at least 500m cpu", met, "requests 1 cpu"},
		{"web requests at least 1Gi memory", unmet, "memory"},
		{"no two replicas of web share a node", met, ""},
		{"no two replicas of web share a zone", met, ""},
		{"no two replicas share a node", met, ""},
		{"no two replicas share a zone", met, ""},
		{"a budget keeps at least 2 replicas of web", met, "keeps 2 replicas"},
		{"a budget keeps at least 3 replicas of web", unmet, "keeps 2 replicas"},
		{"a budget keeps at least 1 replica of agent", unmet, "No PDB"},
		{"worker-1 is always Ready", met, ""},
		{"worker-1 is still down", unmet, "worker-1 is Ready"},
		{"every drain finishes", unmet, "No drain starts"},
		{"the upgrade finishes", unmet, "No upgrade starts"},
		{"there is no warning drain-blocked", met, ""},
		{"there is a warning drain-blocked", unmet, ""},

		// A statement must not pass just because its subject is missing.
		{"wbe is never evicted", unmet, "There is no workload named wbe"},
		{"idle is never evicted", unmet, "No idle pod ever runs"},
		{"idle never runs on worker-1", unmet, "No idle pod ever runs"},
		{"idle is running", unmet, "0 running replicas"},
		{"idle requests at least 1 cpu", unmet, "no pods"},
		{"no two replicas of idle share a zone", unmet, "fewer than 2 replicas"},
		{"web never runs on wroker-1", unmet, "There is no node named wroker-1"},
		{"web never runs on pool=spto", unmet, "No node matches"},
		{"web does not fire on 1 April", unmet, "There is no schedule named web"},
	},
	"trouble": {
		{"nothing is evicted", unmet, "hasty is evicted at +2m20s"},
		{"nothing is Pending", unmet, "huge is Pending"},
		{"huge is Pending", met, ""},
		{"huge is running", unmet, "huge is Pending"},
		{"hasty is evicted", met, ""},
		{"hasty is never evicted", unmet, "+2m20s"},
		{"hasty is evicted after 80s", met, "1m20s after its node fails"},
		{"hasty is evicted after 79s", unmet, ""},
		{"hasty is evicted within 80s", met, ""},
		{"hasty is evicted within 79s", unmet, ""},
		{"hasty is evicted exactly once", met, ""},
		{"hasty is evicted exactly twice", unmet, ""},
		{"hasty is first evicted at +2m20s", met, ""},
		{"hasty is first evicted at 2m", unmet, ""},
		{"hasty is down for at most 1h", unmet, "still down"},
		{"patient is never evicted", unmet, "still counting down"},
		{"mover is down for at most 350s", met, "5m50s"},
		{"mover is down for at most 349s", unmet, ""},
		{"mover has at least 1 running replica", met, ""},
		{"mover always has at least 1 running replica", unmet, "At +1m, mover has 0"},
		{"mover runs only on doomed and safe", met, "doomed and safe"},
		{"mover runs only on doomed", unmet, "runs on safe"},
		{"pair runs only on pool=b", met, ""},
		{"pair never runs on pool in (a, c)", met, ""},
		{"pair never runs on pool!=a", unmet, "runs on old"},
		{"no two replicas of pair share a node", unmet, "2 pair pods share node old"},
		{"no two replicas of pair share a zone", unmet, "no zone label"},
		{"no two replicas share a node", unmet, ""},
		{"no two replicas share a zone", unmet, ""},
		{"doomed is always Ready", unmet, "marked NotReady at +1m50s"},
		{"pool=a is still down", unmet, "safe is Ready"},
		{"doomed is still down", met, ""},
		{"every drain finishes", unmet, "The drain of old doesn't finish"},
		{"there is a warning drain-blocked", met, ""},
		{"there is no warning drain-blocked", unmet, "Draining old"},
		{"twin is running", unmet, "could mean Pod/one/twin or Pod/two/twin"},
		{"two/twin is running", met, ""},
		{"Pod/one/twin is running", met, ""},
		{"Deployment/mover is running", met, ""},
	},
	"drained": {{"every drain finishes", met, ""}},
	// This cluster has three nodes, and each takes 3m to reboot.
	"upgraded": {
		{"the upgrade finishes", met, ""},
		{"the upgrade finishes within 15m", met, ""},
		{"the upgrade finishes within 8m", unmet, "finishes in"},
		{"the upgrade fails", unmet, ""},
		{"the upgrade takes no workload down", met, ""},
		{"web is evicted by drain", met, ""},
		{"web is never evicted by drain", unmet, ""},
		{"the cluster has exactly 3 Ready nodes", met, ""},
		{"the cluster has exactly 1 Ready node", unmet, "3 Ready nodes"},
		{"the cluster has at least 2 Ready nodes", met, ""},
		{"the cluster has at least 4 Ready nodes", unmet, ""},
		{"worker-1 is never under pressure", met, ""},
	},
	"survival": {
		{"spread survives the loss of any node", met, "only in some of the placements"},
		{"spread survives the loss of any zone", met, ""},
		{"spread survives the drain of any node", met, ""},
		{"lonely survives the loss of any node", unmet, "is down for 5m50s"},
		{"lonely survives the loss of any zone", unmet, "if a zone fails"},
		{"lonely survives the drain of any node", unmet, "is briefly interrupted"},
		{"any node can be drained", met, ""},
		{"every workload is running", met, "2 workloads"},
		{"every workload survives the loss of any node", unmet, "is false for lonely"},
		{"there is no warning drain-blockd", unmet, "drain-blocked"},
	},
	"stopped": {
		{"any node can be drained", unmet, "web blocks a node drain"},
		{"web survives the drain of any node", unmet, "blocks a node drain"},
		{"the upgrade finishes", unmet, ""},
		{"the upgrade fails", met, ""},
		{"the upgrade takes no workload down", unmet, ""},
		{"hungry is evicted by pressure", met, ""},
		{"hungry is evicted by reclaim", unmet, "No hungry pod is evicted by a spot interruption"},
		{"web is never evicted by drain", met, ""},
		{"worker-1 is never under pressure", unmet, "MemoryPressure at +1m"},
	},
	"schedules": {
		{"repeats fires exactly twice on 7 November", met, "01:30 EDT and 01:30 EST"},
		{"repeats fires exactly once on 2027-11-07", unmet, ""},
		{"repeats fires exactly once every day", unmet, "Sunday 7 November 2027"},
		{"allow fires exactly 24 times every day", met, ""},
		{"allow fires exactly 24 times every day in America/New_York", unmet, "Sunday 14 March"},
		{"repeats fires only between 01:00 and 02:00", met, ""},
		{"repeats fires only between 23:00 and 1:30", met, ""},
		{"repeats fires only between 01:00 and 02:00 in Europe/London", unmet, "06:30 GMT"},
		{"repeats does not fire on 14 March", unmet, "01:30 EST"},
		{"repeats does not fire on 2020-01-01", unmet, "before the simulation starts"},
		{"repeats fires exactly once on 29 February", met, "2028"},
		{"patching does not fire on 8 April 2027", met, ""},
		{"patching next fires at 2027-03-11 22:00 and 2027-04-15 22:00", met, ""},
		{"patching next fires at 2027-04-15 22:00", unmet, "Thu 11 Mar 2027"},
		{"patching fires at 2027-04-15T22:00:00Z", met, ""},
		{"patching fires at 2027-04-15 23:00 in Europe/London", met, ""},
		{"patching fires at 2027-04-15 23:00", unmet, "22:00 UTC"},
		{"patching fires only on Thursdays", met, ""},
		{"patching fires only on Saturdays and Sundays", unmet, "Thu 11 Mar"},
		{"patching fires exactly 12 times a year", met, ""},
		{"patching fires exactly 13 times a year", unmet, "12 times"},
		{"minutely fires only on weekdays", unmet, "Sat 6 Mar"},
		{"secondly fires exactly once a year", unmet, "too often"},
		{"suspended fires exactly once on 1 June", unmet, "doesn't fire"},
		{"no-time fires exactly once on 1 June", unmet, "doesn't fire"},
		{"suspended fires only on weekdays", unmet, "doesn't fire"},
		{"suspended never overlaps itself", unmet, "no Job"},

		// These CronJobs run hourly from 01:00 to 05:00, and each Job takes 1h20m.
		{"allow never skips a slot", met, "5 scheduled runs"},
		{"allow never overlaps itself", unmet, "is still running"},
		{"allow never starts more than 0s late", met, "on time"},
		{"allow starts exactly 5 Jobs", met, ""},
		{"allow completes at least 4 Jobs", met, ""},
		{"allow completes at least 5 Jobs", unmet, "completes 4"},
		{"forbid never overlaps itself", met, ""},
		{"forbid never skips a slot", unmet, "02:00"},
		{"forbid starts exactly 1 Job", unmet, "3 Jobs"},
		{"forbid fires at 2027-03-01 02:00", unmet, ""},
		{"late never starts more than 19m late", unmet, "20m late"},
		{"late never starts more than 59m late", met, "The most delayed Job starts 40m late"},
	},
}

func TestStatements(t *testing.T) {
	for name, list := range statements {
		run := simulate(t, name)
		for _, s := range list {
			t.Run(name+": "+s.text, func(t *testing.T) {
				g, err := Parse(s.text)
				require.NoError(t, err)
				outcome := g.Check(run)
				assert.Equal(t, s.met, outcome.Met, outcome.Saw)
				assert.Contains(t, words.Plain(outcome.Saw), s.saw)
				assert.Regexp(t, "^[A-Z0-9`].*[^.][.?]$", outcome.Saw)
			})
		}
	}
}

func TestEveryFormIsTestedMetAndUnmet(t *testing.T) {
	tested := map[string]map[bool]bool{}
	for _, pattern := range Forms() {
		tested[pattern] = map[bool]bool{}
	}
	for _, list := range statements {
		for _, s := range list {
			g, err := Parse(s.text)
			require.NoError(t, err)
			tested[g.form.pattern][s.met] = true
		}
	}
	for pattern, outcomes := range tested {
		assert.Len(t, outcomes, 2, pattern)
	}
}

func TestSynonymsGiveTheSameResult(t *testing.T) {
	tested := map[string]map[bool]bool{}
	for _, c := range []struct{ file, older, current string }{
		{"calm", "web would be evicted within 350s", "web would be evicted within 350s of a node failure"},
		{"calm", "web would be evicted within 349s", "web would be evicted within 349s of a node failure"},
		{"calm", "web would outlast a silence of 349s", "web survives a 349s outage"},
		{"calm", "web would outlast a silence of 350s", "`web` survives a 350s outage."},
		{"calm", "every workload would outlast a silence of 8m", "every workload survives an 8m outage"},
		{"calm", "a budget keeps at least 1 replica of web", "a PDB keeps at least 1 replica of web available"},
		{"calm", "a budget keeps at least 3 replicas of web", "A PDB keeps at least 3 replicas of web available"},
		{"upgraded", "the upgrade takes no workload down", "the upgrade causes no downtime"},
		{"stopped", "the upgrade takes no workload down", "the upgrade causes no downtime"},
		{"schedules", "allow never skips a slot", "allow never skips a run"},
		{"schedules", "forbid never skips a slot", "forbid never skips a run"},
		{"schedules", "allow never overlaps itself", "allow never runs two Jobs at a time"},
		{"schedules", "forbid never overlaps itself", "forbid never runs two Jobs at a time"},
		{"trouble", "hasty is evicted by taint", "hasty is evicted by a taint"},
		{"trouble", "hasty is never evicted by taint", "hasty is never evicted by a taint"},
		{"upgraded", "web is evicted by drain", "web is evicted by a drain"},
		{"upgraded", "web is never evicted by drain", "web is never evicted by a drain"},
		{"stopped", "hungry is evicted by pressure", "hungry is evicted by node pressure"},
		{"stopped", "hungry is never evicted by pressure", "hungry is never evicted by node pressure"},
		{"stopped", "hungry is evicted by reclaim", "hungry is evicted by a spot interruption"},
		{"stopped", "hungry is never evicted by reclaim", "hungry is never evicted by a spot interruption"},
		{"stopped", "hungry is evicted by nodeDeleted", "hungry is evicted by node deletion"},
		{"stopped", "hungry is never evicted by nodeDeleted", "hungry is never evicted by node deletion"},
	} {
		older, err := Parse(c.older)
		require.NoError(t, err)
		current, err := Parse(c.current)
		require.NoError(t, err)
		assert.Same(t, older.form, current.form, c.current)
		assert.Equal(t, older.blank, current.blank, c.current)

		run := simulate(t, c.file)
		want, got := older.Check(run), current.Check(run)
		want.Text = c.current
		assert.Equal(t, want, got)

		synonym := cmp.Or(current.blank.cause.id, current.form.pattern)
		if tested[synonym] == nil {
			tested[synonym] = map[bool]bool{}
		}
		tested[synonym][got.Met] = true
	}
	for pattern := range olderWordings {
		assert.Len(t, tested[pattern], 2, "%s must be tested both met and unmet", pattern)
	}
	for _, c := range causes {
		assert.True(t, c.id == c.phrase || len(tested[c.id]) == 2, "%s must be tested both met and unmet", c.phrase)
	}
}

// Parse uses the first wording that matches.
func TestNoWordingHidesALaterOne(t *testing.T) {
	for i, w := range wordings {
		for _, earlier := range wordings[:i] {
			_, whole := match(earlier.words, w.words)
			assert.False(t, whole, "%v hides %v", earlier.words, w.words)
		}
	}
}

func TestTheManualListsEveryForm(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/lessons.md")
	require.NoError(t, err)
	for _, pattern := range slices.AppendSeq(Forms(), maps.Values(olderWordings)) {
		assert.True(t, strings.Contains(string(manual), "`"+pattern+"`"), pattern)
	}
}

func TestInvalidStatements(t *testing.T) {
	for text, message := range map[string]string{
		"":                                             "is not a valid statement",
		"web is never evcited":                         "Did you mean `WORKLOAD is never evicted`?",
		"web would outlast a silence":                  "Did you mean `WORKLOAD survives a DURATION outage`?",
		"web is evicted by a ghost":                    "Use `a taint`, `preemption`, `a drain`",
		"web is evicted after soon":                    "is not a valid duration",
		"web is evicted after 5m or later":             "is not a valid statement",
		"there is no warning drain blocked":            "is not a valid statement",
		"web has at least -1 running replicas":         "is not a valid count",
		"web requests at least lots cpu":               "is not a valid quantity",
		"web never runs on ,":                          "is not a valid value for `NODES`",
		"backup fires at ,":                            "is not a valid value for `TIMES`",
		"backup fires at noon":                         "is not a valid date and time",
		"backup does not fire on 31 June":              "is not a valid date.",
		"backup fires only on Caturdays":               "is not a valid day of the week",
		"backup fires only between 1am and 25:00":      "is not a valid time of day",
		"backup fires exactly once every day in Paris": "is not a valid time zone",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, message, text)
	}
}

func TestAnInvalidExpectationIsNotMet(t *testing.T) {
	results := Expectations(simulate(t, "drained"))
	require.Len(t, results, 2)
	assert.True(t, results[0].Met)
	assert.False(t, results[1].Met)
	assert.Contains(t, results[1].Saw, "is not a valid statement")
}

func FuzzStatement(f *testing.F) {
	for _, s := range statements["trouble"] {
		f.Add(s.text)
	}
	run := simulate(f, "trouble")
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := Parse(text); err == nil {
			assert.NotEmpty(t, g.Check(run).Saw)
		}
	})
}

func TestAnInstantReplacementCountsAsDowntime(t *testing.T) {
	text := `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i}]}}}}
---
`
	for command, want := range map[string][]bool{
		"kubectl delete pod -l app=web":      {false, false, true, true},
		"kubectl rollout restart deploy/web": {true, true, true, true},
	} {
		run := result.Finish(sim.New(load.NewLoader().Load(manifest.File{Text: text + command + `
---
{apiVersion: kubewhen/v1, kind: Scenario, spec: {expect: [
  web always has at least 1 running replica, web is down for at most 0s, web is down for at most 1s, web is running]}}`}), sim.Options{Now: time.Unix(0, 0)}))
		var met []bool
		for _, result := range Expectations(run) {
			met = append(met, result.Met)
		}
		assert.Equal(t, want, met, command)
	}
}
