package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/strip"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
)

func TestAPendingRowStaysPendingWithItsCauseUnknown(t *testing.T) {
	wide := pasted(t, "three-tables.txt")
	const narrow = "NAMESPACE NAME READY STATUS RESTARTS AGE\nshop api-6d4cf56db6-8kq2x 1/1 Running 0 2d\nshop api-6d4cf56db6-tz5vw 0/1 Pending 0 14m\n"
	for _, text := range []string{wide, narrow, printedInYAML(t, wide), strip.Text(inputLoad(wide)), wide + "kubectl uncordon ip-10-0-2-40.eu-west-1.compute.internal"} {
		r := runPaste(t, text)
		assert.Equal(t, "shop/api-6d4cf56db6-tz5vw", r.Placements[0].Pod)
		assert.Empty(t, r.Placements[0].Node+r.Placements[0].Message)
		assert.Contains(t, r.Placements[0].Reason, "The cause is unknown")
		pod := podNamed(t, r, "shop/api-6d4cf56db6-tz5vw")
		assert.Empty(t, pod.Node)
		assert.Contains(t, pod.Waiting, "paste the output of `kubectl describe pod`")
		finding := reviewPaste(t, text)["pending:ReplicaSet/shop/api-6d4cf56db6"]
		assert.Equal(t, "high", finding.Severity)
		assert.Contains(t, finding.Message, "The cause is unknown")
	}
	assert.False(t, fix.Applies(review.New(settlePaste(t, narrow), assess.Scope{}, nil).Finish().Findings()[0]), "no edit can be tested")
	assert.Len(t, runPaste(t, "db-2 0/1 Pending 0 14m\n").Pods, 1, "the lower ordinals aren't invented")
}

func TestAPendingRowQuotesItsOwnSchedulerMessage(t *testing.T) {
	pods := printedText(t, "on-call/get-pods.txt")
	r := runPaste(t, pods+printedText(t, "on-call/get-events.txt"))
	assert.Contains(t, podNamed(t, r, "default/search-0").Waiting, "2 Insufficient cpu")
	assert.Contains(t, podNamed(t, r, "default/trainer").Waiting, "didn't match Pod's node affinity/selector")
	assert.Empty(t, podNamed(t, r, "default/trainer").Node)

	const message = "\n0/3 nodes are available: 3 Insufficient memory.\n"
	assert.Contains(t, podNamed(t, runPaste(t, pasted(t, "three-tables.txt")+message), "shop/api-6d4cf56db6-tz5vw").Waiting, "3 Insufficient memory")
	assert.Contains(t, podNamed(t, runPaste(t, pods+message), "default/migrate").Waiting, "The cause is unknown", "it could be about any of the four")
	const namesakes = "a db-0 0/1 Pending 0 1m\nb db-0 0/1 Pending 0 1m\n\n5s Warning FailedScheduling pod/db-0  0/3 nodes are available: 3 Insufficient memory.\n"
	assert.Contains(t, podNamed(t, runPaste(t, namesakes), "a/db-0").Waiting, "The cause is unknown")
}

func TestAPendingRowIsSimulatedIfTheInputHasItsWorkload(t *testing.T) {
	const trainer = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer}
spec:
  selector: {matchLabels: {app: trainer}}
  template: {metadata: {labels: {app: trainer}}, spec: {nodeSelector: {pool: gpu}, containers: [{name: app, image: app}]}}
`
	output := printedText(t, "on-call/describe-nodes.txt", "on-call/get-pods.txt")
	for _, text := range []string{output, printedInYAML(t, output)} {
		r := runPaste(t, text+trainer)
		assert.Contains(t, podNamed(t, r, "default/trainer").Waiting, "1 node(s) had untolerated taint(s), 1 node(s) were unschedulable, 2 node(s) didn't match")
		assert.Contains(t, podNamed(t, r, "default/search-0").Waiting, "The cause is unknown")
	}
	assert.Contains(t, codesOf(runPaste(t, output+strings.Replace(trainer, "nodeSelector: {pool: gpu}, ", "", 1))), "pending-in-dump")
}

func TestARowHasItsStatusFromATableAndItsRequestsFromItsNode(t *testing.T) {
	table := strings.Replace(printedText(t, "on-call/get-pods.txt"), "db-0                       1/1     Running", "db-0 0/1 CrashLoopBackOff", 1)
	pod := inputLoad(printedText(t, "on-call/describe-nodes.txt") + table).Find("Pod/default/db-0").Object.(*kube.Pod)
	assert.Equal(t, "CrashLoopBackOff", pod.Status.Obstacle())
	assert.Positive(t, pod.Spec.Containers[0].Resources.Requests[kube.CPU].Milli)
}

func TestARowOfAStatefulSetHasItsPVCs(t *testing.T) {
	in := inputLoad(printedText(t, "kinds/describe-workloads.txt") + "\ndb-0 1/1 Running 0 1d ip a1\n")
	volumes := in.Find("Pod/default/db-0").Object.(*kube.Pod).Spec.Volumes
	require.NotEmpty(t, volumes)
	assert.Equal(t, "data-db-0", volumes[len(volumes)-1].ClaimName("db-0"))
}

func TestAPDBFromATableBlocksWhatItSaysItBlocks(t *testing.T) {
	text := pasted(t, "three-tables.txt")
	for _, variant := range []string{text, printedInYAML(t, text), strip.Text(inputLoad(text))} {
		finding := reviewPaste(t, variant)["drain-blocked:ReplicaSet/shop/api-6d4cf56db6"]
		assert.Contains(t, finding.Message, "PDB `shop/api` allows 0 disruptions")
		assert.Contains(t, finding.Message, "guessed from its name")
		r := runPaste(t, variant+strings.Replace(printedUpgrade, "gke", "eks", 1))
		assert.NotEqual(t, "finished", r.Upgrades[0].Outcome)
		assert.NotContains(t, fmt.Sprint(r.Diagnostics, r.Upgrades), "no PodDisruptionBudget")
	}
}

const (
	twoNodes      = "NAME STATUS ROLES AGE VERSION\nn1 Ready <none> 9d v1.33.1\nn2 Ready <none> 9d v1.33.1\n\n"
	podHeadings   = "NAMESPACE NAME READY STATUS RESTARTS AGE IP NODE\n"
	webRows       = "shop my-web-5d59d67564-x7k2p 1/1 Running 0 1d ip n1\nshop my-web-5d59d67564-x7k2q 1/1 Running 0 1d ip n2\n"
	pdbHeadings   = "\nNAMESPACE   NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE\n"
	drainOfN1     = "\n---\nkubectl drain n1 --ignore-daemonsets\n"
	webDeployment = "\n---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: my-web, namespace: shop}, spec: {replicas: 2, selector: {matchLabels: {a: b}}, " +
		"template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}\n---\n"
)

func TestAPDBsSelectorIsGuessedOnlyWhereThePodsAllowIt(t *testing.T) {
	const described = "\nName: my-web-5d59d67564-x7k2q\nNamespace: shop\nNode: n2\nLabels: app=store\nStatus: Running\nControlled By: ReplicaSet/my-web-5d59d67564\n" +
		"Containers:\n  c:\n    Image: i\nTolerations: <none>\n"
	const realPDB = "\n---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: other, namespace: shop}, spec: {maxUnavailable: 1, selector: {}}}\n---\n"
	web := podHeadings + webRows
	for name, c := range map[string]struct{ pods, pdbs, outcome string }{
		"the same name":                  {web, pdbHeadings + "shop my-web 2 N/A 0 1d", "waiting"},
		"room for a disruption":          {web, pdbHeadings + "shop my-web 1 N/A 1 1d", "drained"},
		"the table overrules the counts": {web, pdbHeadings + "shop my-web N/A 1 0 1d", "waiting"},
		"a suffix":                       {web, pdbHeadings + "shop my-web-pdb N/A 1 0 1d", "waiting"},
		"a part of the name":             {web, pdbHeadings + "shop web 2 N/A 0 1d", "waiting"},
		"a longer name":                  {web, pdbHeadings + "shop my-web-min 2 N/A 0 1d", "waiting"},
		"a part, with other counts":      {web, pdbHeadings + "shop web 1 N/A 0 1d", "unknown"},
		"a part of two names":            {web + strings.ReplaceAll(webRows, "my-", "your-"), pdbHeadings + "shop web 2 N/A 0 1d", "unknown"},
		"another name":                   {web, pdbHeadings + "shop critical 1 N/A 1 1d", "unknown"},
		"another namespace":              {web, pdbHeadings + "lab my-web 2 N/A 0 1d", "unknown"},
		"a namespace on another node":    {web + "lab a 1/1 Running 0 1d ip n2\n", pdbHeadings + "lab critical 2 N/A 0 1d", "drained"},
		"no namespace for the PDB":       {web, "\nmy-web 2 N/A 0 1d", "waiting"},
		"no namespace for the pods":      {strings.ReplaceAll(webRows, "shop ", ""), pdbHeadings + "shop my-web 2 N/A 0 1d", "waiting"},
		"two ReplicaSets":                {strings.Replace(web, "5d59d67564", "6c59d67564", 1), pdbHeadings + "shop my-web 1 N/A 1 1d", "drained"},
		"a described pod":                {web + described, pdbHeadings + "shop store 2 N/A 0 1d", "waiting"},
		"only a Pending pod":             {"shop my-web-5d59d67564-x7k2p 0/1 Pending 0 1d\n", pdbHeadings + "shop my-web 2 N/A 0 1d", "unknown"},
		"only a manifest":                {webDeployment, pdbHeadings + "shop my-web 2 N/A 0 1d", "waiting"},
		"a manifest with other counts":   {webDeployment, pdbHeadings + "shop my-web 1 N/A 0 1d", "unknown"},
		"pods that another PDB selects":  {web + realPDB, pdbHeadings + "shop my-web 2 N/A 0 1d", "unknown"},
		"two PDBs for one workload":      {web, pdbHeadings + "shop web 1 N/A 1 1d\nshop my-web 1 N/A 1 1d", "unknown"},
	} {
		assert.Equal(t, c.outcome, runPaste(t, twoNodes+c.pods+c.pdbs+drainOfN1).Drains[0].Outcome, name)
	}
}

func TestAPDBWithAnUnknownSelectorMakesResultsUnknown(t *testing.T) {
	text := twoNodes + podHeadings + webRows + pdbHeadings + "shop critical 1 N/A 0 1d\n"
	for _, variant := range []string{text, printedInYAML(t, text)} {
		r := runPaste(t, variant+printedUpgrade)
		assert.Equal(t, "unknown", r.Upgrades[0].Outcome)
		assert.NotContains(t, r.Upgrades[0].Reason, "finishes")
		assert.Contains(t, fmt.Sprint(inputProblems(r, "warning")), "Whether PDB `critical` blocks a drain is unknown.")
		assert.Contains(t, reviewPaste(t, variant)["unknown:PodDisruptionBudget/shop/critical"].Message, "may block a node drain")
	}
	drained := result.Finish(sim.New(inputLoad(text+drainOfN1), sim.Options{Now: runPaste(t, "@daily").Start}))
	for _, statement := range []string{"any node can be drained", "every drain finishes"} {
		g, err := goal.Parse(statement)
		require.NoError(t, err)
		assert.Contains(t, g.Check(drained).Unknown, "PDB `shop/critical` may block a drain", statement)
	}
	guessed := runPaste(t, strings.Replace(text, "critical 1 N/A 0", "my-web 1 N/A 1", 1)+printedUpgrade)
	assert.Equal(t, "finished", guessed.Upgrades[0].Outcome)
	assert.Contains(t, guessed.Upgrades[0].Reason, "assuming that each PDB selects the pods that it is named after")
}

func TestEditingAPDBFromATableOverrulesItsAllowedDisruptions(t *testing.T) {
	converted := printedInYAML(t, twoNodes+podHeadings+webRows+pdbHeadings+"shop my-web 2 N/A 0 1d\n")
	assert.Equal(t, "waiting", runPaste(t, converted+drainOfN1).Drains[0].Outcome)
	assert.Equal(t, "drained", runPaste(t, strings.Replace(converted, "minAvailable: 2", "minAvailable: 1", 1)+drainOfN1).Drains[0].Outcome)
}

func TestAPDBAllowsNoMoreThanItsTableSaysWhenPodsAreNotListed(t *testing.T) {
	three := strings.Replace(webDeployment, "replicas: 2", "replicas: 3", 1)
	run := settlePaste(t, twoNodes+three+"shop my-web-5d59d67564-x7k2p 1/1 Running 0 1d ip n1\n"+pdbHeadings+"shop my-web 2 N/A 1 1d\n")
	assert.Nil(t, run.Budget(0).Object().Status.DisruptionsAllowed, "each pod that the simulation adds would allow one more")
	assert.True(t, run.Budget(0).Guessed())
}

func TestARowWithoutANamespaceDoesNotReplaceItsPDB(t *testing.T) {
	const written = "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: my-web, namespace: shop}, spec: {minAvailable: 1, selector: {matchLabels: {a: b}}}}\n"
	assert.False(t, inputLoad(podHeadings+webRows+"\nmy-web 2 N/A 0 1d\n"+written).Find("PodDisruptionBudget/shop/my-web").Object.Head().Metadata.Partial())
}

func TestARowKeepsTheLabelsThatItShows(t *testing.T) {
	in := inputLoad(webDeployment + "shop my-web-5d59d67564-x7k2p 1/1 Running 0 1d ip n1 <none> <none> a=b,role=leader\n")
	assert.Equal(t, kube.Labels{"a": "b", "role": "leader"}, in.Find("Pod/shop/my-web-5d59d67564-x7k2p").Object.Head().Metadata.Labels)
}
