package tests

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine/report"
	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/load"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/text/lines"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// The files under cases/printed are what kubectl 1.34.3 printed for two real clusters. Each folder's dump is the same cluster as YAML.

func printedText(t testing.TB, paths ...string) (text string) {
	for _, path := range paths {
		content, err := os.ReadFile("cases/printed/" + path)
		require.NoError(t, err)
		text += string(content) + "\n"
	}
	return text
}

const printedNow = "2026-12-29T17:00:00Z"

// printedPending is the sentence about the Pending pods in on-call/get-pods.txt.
const printedPending = "`migrate-n7kjr`, `reports-57f7dbb444-ldwsd`, `search-0` and `trainer-5c7679f7b8-pmzsj` are Pending."

// printedFacts returns each pod's node, why other nodes are filtered out, and when the pod would be evicted if its node failed.
func printedFacts(t *testing.T, text string) map[string]string {
	r, facts := simulateAt(t, printedNow, text), map[string]string{}
	require.Empty(t, inputProblems(r, "error"))
	for _, p := range r.Pods {
		facts[p.Pod] = p.Node
	}
	for _, p := range r.Placements {
		facts[p.Pod] += " " + p.Message
		for _, n := range p.Nodes {
			if n.Rejected != nil {
				facts[p.Pod+" on "+n.Name] = n.Rejected.Reason
			}
		}
	}
	for _, c := range r.IfNodeFails {
		if c.Seconds != nil {
			facts[c.Pod] += fmt.Sprint(" evicted after ", *c.Seconds)
		}
	}
	maps.DeleteFunc(facts, func(key, _ string) bool { return strings.Contains(key, "nightly") }) // Only the dump has this CronJob's missed run.
	return facts
}

func TestDescriptionsGiveTheSameResultsAsTheDump(t *testing.T) {
	for _, folder := range []string{"on-call/", "kinds/"} {
		want := printedFacts(t, printedText(t, folder+"dump.yaml"))
		nodes, pods := printedText(t, folder+"describe-nodes.txt"), printedText(t, folder+"describe-pods.txt")
		assert.Equal(t, want, printedFacts(t, nodes+pods))
		assert.Equal(t, want, printedFacts(t, "Any idea?\n```\n$ kubectl describe pods\n"+pods+"```\nAnd the nodes: see below.\n"+nodes), "in a chat")
		assert.Equal(t, want, printedFacts(t, lines.Indent(strings.ReplaceAll(pods+nodes, "\n", "\r\n"), 4)), "indented, from Windows")
		colored := regexp.MustCompile(`(?m)^ *\w+`).ReplaceAllString(strings.ReplaceAll(nodes+pods, "  ", " \u00a0"), "\x1b[33m$0\x1b[0m")
		assert.Equal(t, want, printedFacts(t, colored), "in color, with no-break spaces")
		input := inputLoad(nodes + pods)
		assert.NotEmpty(t, input.Private())
		assert.Equal(t, want, printedFacts(t, strip.Text(input)), "stripped")
		assert.NotContains(t, strip.Text(input), "hunter2")
		yaml := printedInYAML(t, nodes+pods)
		assert.Equal(t, want, printedFacts(t, yaml), "turned into YAML")
		assert.NotContains(t, yaml, "Non-terminated")
		assert.Len(t, inputLoad(yaml).Messages, len(input.Messages))
	}
	assert.Len(t, printedFacts(t, printedText(t, "on-call/dump.yaml")), 13+4*4, "four Pending pods, each filtered out on four nodes")
}

func printedInYAML(t *testing.T, text string) string {
	file := manifest.File{Name: "input", Text: text}
	for _, d := range load.NewLoader().Load(file).Diagnostics {
		if d.Code == problem.Partial {
			corrected, err := edit.Correct(d, file)
			require.NoError(t, err)
			return corrected
		}
	}
	require.Fail(t, "no fix is offered")
	return ""
}

func TestDescribedWorkloadsPDBsAndPVCsGiveTheSameFindingsAsTheDump(t *testing.T) {
	findings := func(text string) (ids []string, restsOn string) {
		loader := load.NewLoader()
		settled := result.Settle(sim.New(loader.Load(manifest.File{Text: text}), sim.Options{Now: simulateAt(t, printedNow, "@daily").Start}))
		for _, f := range review.New(settled, assess.Scope{}, nil).Report().Findings {
			ids, restsOn = append(ids, f.ID+" "+f.Severity), restsOn+fmt.Sprint(f.RestsOn)
		}
		return ids, restsOn
	}
	want, whole := findings(printedText(t, "kinds/dump.yaml"))
	got, partial := findings(printedText(t, "kinds/get-tables.txt", "kinds/describe-workloads.txt", "kinds/describe-pods.txt", "kinds/describe-nodes.txt"))
	assert.ElementsMatch(t, want, got)
	assert.Contains(t, want, "drain-blocked:StatefulSet/default/db high")
	assert.NotContains(t, whole, "partial")
	assert.Contains(t, partial, "partial")
	assert.Contains(t, fmt.Sprint(inputRun(printedText(t, "kinds/describe-workloads.txt")).Diagnostics), "`nightly` may be off by hours, because this output doesn't show whether it has a `timeZone`")
}

func TestADescribedNodeIncludesTheRequestsOfItsPods(t *testing.T) {
	node := printedText(t, "kinds/describe-nodes.txt")
	cut := regexp.MustCompile(`(?m)^  default .*\n`).ReplaceAllString(node, "")
	for _, text := range []string{node, cut} {
		for request, fits := range map[string]bool{"cpu: 3200m": true, "cpu: 3201m": false, "nvidia.com/gpu: 1": false} {
			r := inputRun(text + "---\n{apiVersion: v1, kind: Pod, metadata: {name: new}, spec: {containers: [{name: c, image: i, resources: {limits: {" + request + "}}}]}}")
			assert.Equal(t, fits, r.Placements[0].Node == "a1", request)
		}
	}
}

func TestADescribedPodTakesItsAffinityFromItsWorkload(t *testing.T) {
	pod := "Name: web-6658987b74-h8qpz\nNamespace: default\nNode: <none>\nLabels: app=web\nStatus: Pending\nControlled By: ReplicaSet/web-6658987b74\n" +
		"Containers:\n  app:\n    Image: app\nTolerations: <none>\n"
	alone := inputRun(pod)
	assert.Equal(t, report.NamesOf("partial"), alone.Placements[0].RestsOn)
	assert.Contains(t, fmt.Sprint(alone.Diagnostics), "doesn't show affinity")
	r := inputRun(pod + `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
    {nodeSelectorTerms: [{matchExpressions: [{key: gpu, operator: Exists}]}]}}}}}`)
	require.Len(t, r.Pods, 1)
	assert.Contains(t, r.Pods[0].Waiting, "3 node(s) didn't match Pod's node affinity/selector")
}

func TestTablesAreSimulatedAsFarAsTheirColumnsAllow(t *testing.T) {
	pods := printedText(t, "on-call/get-pods.txt")
	_, rows, _ := strings.Cut(pods, "\n")
	for _, text := range []string{pods, rows, regexp.MustCompile(` +`).ReplaceAllString(pods, " "), strings.ReplaceAll(pods, "0          57s", "3 (2m ago)  57s")} {
		facts := printedFacts(t, text)
		assert.Len(t, facts, 13)
		assert.Equal(t, "n2 evicted after 350", facts["default/db-0"])
		assert.Equal(t, "n4", facts["default/agent-kvfsm"], "a DaemonSet's pod stays")
		assert.Contains(t, inputRun(text).Diagnostics[0].Message, printedPending)
	}
	r := simulateAt(t, printedNow, printedText(t, "on-call/get-cronjobs.txt")+inputClean)
	assert.Empty(t, inputProblems(r, "error"), "a manifest follows with no fence")
	assert.Equal(t, "2026-12-30 01:30:00 +0000 UTC", r.Schedules[len(r.Schedules)-1].Firings[0].At.String())
	r = inputRun("NAME STATUS ROLES AGE VERSION\ncp Ready control-plane 9d v1.33.1\na Ready,SchedulingDisabled <none> 9d v1.33.1\nb Ready <none> 9d v1.33.1\n" +
		"apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{name: c, image: i}]}\n")
	assert.Equal(t, []string{"b"}, r.Placements[0].Best)
	assert.Contains(t, fmt.Sprint(inputRun(printedText(t, "kinds/get-tables.txt")).Diagnostics), "PDB `default/db` allows 0 disruptions.")
	events := inputRun(printedText(t, "on-call/get-events.txt")).Messages
	require.Len(t, events, 2)
	assert.Equal(t, []string{"migrate-n7kjr", "search-0"}, events[0].About)
}

func TestTheOtherOutputOfAnIncidentIsReadOrReported(t *testing.T) {
	for text, want := range map[string]string{
		"NAME   CPU(cores)   CPU%   MEMORY(bytes)   MEMORY%\nn1     250m   12%    1200Mi   40%\n":                                                             "This table doesn't have enough detail to simulate",
		"NAME     SCHEDULE\nbackup   0 2 * * *\n":                                                                                                             "This table doesn't have enough detail to simulate",
		"NAME READY STATUS RESTARTS AGE\na 0/1 Pending 0 1s\na 1/1 Running 0 3s\n":                                                                            "This table has 1 pod. The table can't be simulated because it doesn't show each pod's node. Add `-o wide`",
		"LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\n5m   Normal   Pulling   pod/a   Image pg@sha256:0a is 50% done\n6m   Normal   Pulled   pod/a   Done\n": "This table has 2 events.",
		"Name:  web\nNamespace:  shop\nMin available:  2\nSelector:  app=web\nStatus:\n    Allowed disruptions:  0\nEvents:  <none>\n":                        "PDB `web` allows 0 disruptions.",
	} {
		r := inputRun(text + "---\n" + inputClean)
		assert.Empty(t, inputProblems(r, "error"), text)
		assert.Contains(t, fmt.Sprint(r.Diagnostics), want)
	}
}

func TestAZoneIsTakenOnlyFromItsOwnColumn(t *testing.T) {
	const plain = "NAME   STATUS   ROLES    AGE   VERSION   ZONE   TYPE\n" +
		"n1     Ready    <none>   1d    v1.30.2          large\n" +
		"n2     Ready    <none>   1d    v1.30.2   east   large\n"
	const wide = "NAME   STATUS   ROLES    AGE   VERSION   OS-IMAGE           ZONE\n" +
		"n1     Ready    <none>   1d    v1.30.2   Ubuntu 24.04 LTS   \n" +
		"n2     Ready    <none>   1d    v1.30.2   Ubuntu 24.04 LTS   east\n"
	for _, table := range []string{plain, wide} {
		r := inputRun(table + "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers: [{name: c, image: i}]\n" +
			"  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: " +
			"[{key: topology.kubernetes.io/zone, operator: In, values: [east, large, '24.04']}]}]}}}\n")
		assert.Equal(t, []string{"n2"}, r.Placements[0].Best, table)
	}
}

func TestEveryRowOfCronJobsIsReadWithOrWithoutItsHeadings(t *testing.T) {
	// The simulation starts on a Friday, and Tokyo is nine hours ahead.
	want := []string{"CronJob/db/a Fri 11:00", "CronJob/db/b Fri 10:05", "CronJob/db/c Sun 17:00"}
	const headings = "NAMESPACE   NAME   SCHEDULE   TIMEZONE   SUSPEND   ACTIVE   LAST SCHEDULE   AGE\n"
	const rows = "db   a   @hourly   <none>   False   0   <none>   3d\ndb   b   @every 5m   <none>   False   0   <none>   3d\ndb   c   0 2 * * MON   Asia/Tokyo   False   0   8h   3d\n"
	withoutZones := strings.NewReplacer("TIMEZONE", "", "<none>   False", "False", "2 * * MON   Asia/Tokyo", "17 * * SUN")
	for _, text := range []string{headings + rows, rows, withoutZones.Replace(headings + rows), withoutZones.Replace(rows), strings.ReplaceAll(rows, "   ", " "),
		"me@host:~$ kubectl get cj -A | grep db\n" + strings.ReplaceAll(rows, "3d", "3d   main   app@sha256:0a   <none>")} {
		var got []string
		for _, s := range simulateAt(t, "2026-03-06T10:00:00Z", text).Schedules {
			got = append(got, s.Object+s.Firings[0].At.Format(" Mon 15:04"))
		}
		assert.Equal(t, want, got, text)
	}
}

// Each part of a paste has a unique name. Either that name must appear in the results, or a diagnostic must point to the part's line.
func TestNothingIsSkippedSilently(t *testing.T) {
	parts := []string{
		"apiVersion: v1\nkind: Pod\nmetadata: {name: ID}\nspec: {containers: [{name: c, image: i}]}",
		`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "ID"}, "spec": {"containers": [{"name": "c", "image": "i"}]}}`,
		"---\napiVersion: example.com/v1\nkind: ID\nmetadata: {name: a}\n---", "Can someone look at ID please?", "Note: ID is down", "ID", "ID: yes", "- ID", "$ kubectl get pods ID", "$ ls ID\nID",
		"kubectl cordon ID", "helm install ID .", "node/ID cordoned", "Warning: ID is deprecated", "Error from server (NotFound): ID", "0 3 * * * /bin/ID", "MAILTO=ID",
		"NAME READY STATUS RESTARTS AGE IP NODE\nID 1/1 Running 0 1d 10.0.0.1 n1", "NAME TYPE CLUSTER-IP\nID ClusterIP 10.0.0.1", "Name:  ID\nNamespace:  a\nType:  ClusterIP",
		"0/1 nodes are available: 1 Insufficient ID.", "Then this:\n\n@@ -1 +1 @@\n-a: b\n+a: ID", "I0101 10:00:00.000000 1 main.go:1] ID", "NOTES:\nThank you for ID", "<p>ID</p>", "echo ID",
	}
	lines := regexp.MustCompile(`(\d+)(?: to (\d+))?`)
	for seed := range uint64(1500) {
		random, text, starts := rand.New(rand.NewPCG(seed, 21)), "", map[string]int{}
		var ends []int
		for i := range 1 + random.IntN(4) {
			around := [][2]string{{"", "\n\n"}, {"---\n", "\n---\n"}, {"```\n", "\n```\n"}, {"", "\n"}}[random.IntN(4)]
			id := fmt.Sprint("zq", i, "x")
			text += around[0]
			starts[id] = strings.Count(text, "\n") + 1
			text += strings.ReplaceAll(parts[random.IntN(len(parts))], "ID", id) + around[1]
			ends = append(ends, strings.Count(text, "\n"))
		}
		input, r := inputLoad(text), inputRun(text)
		used := fmt.Sprint(r.Pods, r.Events, r.Diagnostics, r.Messages)
		for id, start := range starts {
			end := ends[id[2]-'0']
			named := strings.Contains(used, id) || r.HasErrors() // An error covers its whole document.
			for _, d := range input.Diagnostics {
				first := d.Place().Line
				_, listed, isList := strings.Cut(d.Message, "Skipped line")
				// A diagnostic about a table, a description or a diff also covers the following lines, up to the next gap.
				joined := first > 0 && first < start && !regexp.MustCompile("\n\n|```|---").MatchString(strings.Join(strings.Split(text, "\n")[first-1:start], "\n"))
				named = named || !isList && (first >= start && first <= end || joined && (d.Code == problem.Diff || d.Code == problem.NotRead))
				for _, span := range lines.FindAllStringSubmatch(listed, -1) {
					var from, to int
					_, _ = fmt.Sscan(span[1]+" "+span[2], &from, &to)
					named = named || from <= end && max(from, to) >= start
				}
			}
			for _, item := range input.Items {
				named = named || strings.Contains(fmt.Sprint(item.Object), id)
			}
			require.True(t, named, "seed %d: %s in\n%s\n%v", seed, id, text, r.Diagnostics)
		}
	}
	for _, empty := range []string{"", " \n", "# a comment\n---\n"} {
		assert.Equal(t, "empty", inputProblems(inputRun(empty), "warning")[0].Code)
	}
}

func FuzzPrinted(f *testing.F) {
	for _, path := range []string{"kinds/describe-nodes.txt", "kinds/describe-pods.txt", "kinds/describe-workloads.txt", "kinds/get-tables.txt", "on-call/get-pods.txt"} {
		for part := range strings.SplitSeq(strings.ReplaceAll(printedText(f, path), "\n\n\nName", "\n$ Name"), "\n$ ") {
			f.Add(part[:min(len(part), 4000)])
		}
	}
	for _, c := range messageCases {
		f.Add(c.text)
	}
	f.Add("CRON_TZ=Asia/Tokyo\n0 3 * * 7 root /bin/a\n@reboot x\necho '{\"apiVersion\": \"v1\", \"kind\": \"Node\"}' | kubectl apply -f -\n--- a\n+++ b\n@@ -1 +1 @@\n+a: b\n")
	f.Fuzz(inputExercise)
}

const printedUpgrade = "\n---\n{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [{at: 0s, upgrade: {}, like: gke}]}}\n"

func TestAnUpgradeSaysWhenNoPDBWasPasted(t *testing.T) {
	described := simulateAt(t, printedNow, printedText(t, "on-call/describe-nodes.txt", "on-call/describe-pods.txt")+printedUpgrade)
	assert.Contains(t, described.Upgrades[0].Reason, "assuming that the cluster has no PDBs")
	dumped := simulateAt(t, printedNow, printedText(t, "on-call/dump.yaml")+printedUpgrade)
	assert.NotContains(t, dumped.Upgrades[0].Reason, "no PDBs")
	for _, r := range []*report.Report{described, dumped} {
		at := slices.IndexFunc(r.Upgrades[0].Workloads, func(d report.Downtime) bool { return strings.Contains(d.Object, "/web") })
		assert.Equal(t, 4, r.Upgrades[0].Workloads[at].Replicas, "the pod that is evicted at +0s counts too")
	}
}

func TestAReviewOfDescribedPodsAloneSaysWhatIsMissing(t *testing.T) {
	loader := load.NewLoader()
	input := loader.Load(manifest.File{Text: printedText(t, "on-call/describe-pods.txt")})
	r := review.New(result.Settle(sim.New(input, sim.Options{Now: simulateAt(t, printedNow, "@daily").Start})), assess.Scope{}, nil)
	findings := fix.Report(r, loader, 2).Findings
	pending := findings[slices.IndexFunc(findings, func(f report.Finding) bool { return strings.HasSuffix(f.Object, "/migrate") })]
	assert.Contains(t, fmt.Sprint(r.Gaps()), "no Nodes")
	assert.Contains(t, fmt.Sprint(r.Gaps()), "no PodDisruptionBudget")
	assert.Contains(t, pending.RestsOn, "sample-cluster")
	assert.Equal(t, "Lower the `cpu` request to `4` in a new Job", pending.Fix.Title)
	assert.Empty(t, pending.Fix.Worse)
	assert.Empty(t, pending.Fix.Patch, "the output of kubectl is not a file to edit")
}

func TestAnUpgradeThatWaitsForACordonNamesTheCommandThatEndsIt(t *testing.T) {
	const command = "kubectl uncordon n3"
	text := printedText(t, "on-call/describe-nodes.txt") + strings.Replace(printedUpgrade, "gke", "openshift", 1)
	assert.Contains(t, simulateAt(t, printedNow, text).Upgrades[0].Reason, command)
	assert.Equal(t, "finished", simulateAt(t, printedNow, text+"---\n"+command).Upgrades[0].Outcome)
}

func TestADiffSaysHowAnUpgradeEndsAndHowLongANewPodWaits(t *testing.T) {
	simulate := func(text string) *result.Run {
		return result.Finish(sim.New(inputLoad(text), sim.Options{Now: simulateAt(t, printedNow, "@daily").Start}))
	}
	held := printedText(t, "on-call/describe-nodes.txt") + strings.Replace(printedUpgrade, "gke", "openshift", 1)
	assert.Regexp(t, "^The outcome of the upgrade at \\+0s changes from “is waiting for `n3` to be uncordoned, with 0 of 4 nodes upgraded” "+
		`to “finishes in [\dhms]+, assuming that the cluster has no PDBs”\.$`,
		whatif.Diff(simulate(held), simulate(held+"---\nkubectl uncordon n3"))[0].String())

	const cordoned = `{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
---
{apiVersion: kubewhen/v1, kind: Scenario, spec: {events: [{at: 10s, run: kubectl uncordon a}]}}
`
	const pod = "---\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}"
	assert.Contains(t, whatif.Diff(simulate(cordoned), simulate(cordoned+pod)),
		whatif.Difference{Topic: "placement", Subject: "`p`", Before: "doesn't exist", After: "Pending for 10s, then on `a`"})
}
