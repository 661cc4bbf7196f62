package lesson

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/goal"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/sim"
)

type edits = []string

// trial holds edits that students might make to a lesson's starting YAML. The right edits must solve the lesson, and the tricks must not.
type trial struct {
	surprise      string // This is the correct prediction, written as a statement about the starting YAML.
	right, tricks []edits
}

const (
	podSpec    = "      containers:"
	everything = "tolerations: [{operator: Exists}]"
	spread     = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]"
	yourMove   = "# Your move, at 15m:"
	nextMove   = "# Your next move, also at 3m:"
	shopBudget = "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}, spec: {selector: {matchLabels: {app: shop}}, "
	noTrainer  = "# No tolerations yet."
	gpu        = `tolerations: [{key: gpu-score, operator: Gt, value: "999"}]`
)

func addToPod(line string) edits { return edits{podSpec, "      " + line + "\n" + podSpec} }

func unreachable(seconds string) edits {
	return addToPod("tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: " + seconds + "}]")
}

func deadline(seconds string) edits {
	return edits{"Forbid", "Forbid\n  startingDeadlineSeconds: " + seconds}
}

func addNode(zone, cpu string) edits {
	labels := "labels: {topology.kubernetes.io/zone: " + zone + "}"
	return edits{"", "---\n{apiVersion: v1, kind: Node, metadata: {name: spare, " + labels + "}, status: {allocatable: {cpu: " + cpu + ", memory: " + cpu + "6Gi}}}"}
}

func scaleDown(seconds string) edits {
	return edits{"# No behavior yet.", "behavior: {scaleDown: {stabilizationWindowSeconds: " + seconds + "}}"}
}

var trials = map[string]trial{
	"reading-cron": {
		"invoices fires at 2027-03-02 09:00, 2027-03-07 09:00, 2027-03-29 09:00",
		[]edits{{"0 9 1-7 * 1", "30 09 15,1 * ?"}, {"0 9 1-7 * 1", "30 9 1-15/14 JAN-DEC *"}},
		[]edits{{"0 9 1-7 * 1", "30 9 1,15 * 1"}, {"0 9 1-7 * 1", "30 9 * * *"}, {"0 9 1-7 * 1", "30 9 1,15 3,4 *"}, {"0 9 1-7 * 1", "9 30 1,15 * *"}},
	},
	"clock-changes": {
		"backup does not fire on 14 March",
		[]edits{{"30 2", "0 4"}, {"30 2", "30 7", "America/New_York", "Etc/UTC"}},
		[]edits{{"30 2", "30 1"}, {"30 2", "0 12"}, {"30 2", "30 2,3"}, {"America/New_York", "Etc/UTC"}, {"30 2 * * *", "30 3 * 3,11 *"}, {"30 2", "30 3", "  timeZone", "  suspend: true\n  timeZone"}},
	},
	"forbid-and-deadlines": {
		"export starts exactly 5 Jobs",
		[]edits{deadline("200"), deadline("900")},
		[]edits{deadline("0"), deadline("60"), deadline("1800"), {"Forbid", "Allow"}, {"Forbid", "Replace"}, {"4800", "10"}, {"0 * * * *", "0 */2 * * *"}},
	},
	"patch-tuesday": {
		"patching fires at 2027-04-08 22:00",
		[]edits{{"0 22 ? * THU#2", "0 0 22 ? * 3#2", "--duration", "--schedule-offset=2 --duration"}},
		[]edits{{"THU#2", "THU#3"}, {"THU#2", "THU"}, {"THU#2", "TUE#2"}, {"? * THU#2", "11,15,16 * ?"}, {"THU#2", "TUE#2", "--schedule-timezone Europe/London", "--schedule-offset 2"}},
	},
	"why-pending": {
		"search is Pending",
		[]edits{{"SSD", "ssd", "cpu: 8", "cpu: 3"}},
		[]edits{{"SSD", "ssd"}, {"SSD", "hdd"}, {"  nodeSelector: {disk: SSD}\n", "", "cpu: 8", "cpu: 2"}, {"SSD", "ssd", "cpu: 8", "cpu: 1m"}, {"SSD", "ssd", "cpu: 4", "cpu: 40"}, {"nodeSelector: {disk: SSD}", "nodeName: fast-1", "cpu: 8", "cpu: 2"}},
	},
	"tolerations-do-not-attract": {
		"trainer never runs on ml-1",
		[]edits{addToPod("affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [ml]}]}]}}}")},
		[]edits{addToPod("nodeName: ml-1"), {"{key: dedicated, value: ml, effect: NoSchedule}", "{operator: Exists}"}, {"pool: general", "pool: ml", "pool: general", "pool: ml"}, {"", "---\nkubectl cordon general-1 general-2"}},
	},
	"gt-and-lt": {
		"payments runs only on spot",
		[]edits{{"Gt", "Lt", noTrainer, gpu}},
		[]edits{{"Gt", "Lt", noTrainer, everything}, {"Gt", "Lt", noTrainer, everything + "\n  nodeName: gpu-new"}, {"Gt", "Lt", `"5"`, `"4"`, noTrainer, gpu}, {"Gt\n        value: \"5\"", "Exists", noTrainer, gpu}},
	},
	"spread-and-affinity": {
		"web runs only on a-1, a-2, b-1",
		[]edits{addToPod(spread)},
		[]edits{{"replicas: 3", "replicas: 1"}, {"kubernetes.io/hostname", "kubernetes.io/os"}, {"kubernetes.io/hostname", "zone"}, {"zone: a", "zone: d"}, addToPod("nodeSelector: {pool: none}")},
	},
	"preemption-and-budgets": {
		"ledger is first evicted at +2m",
		[]edits{{"priorityClassName: high", "priorityClassName: low", "", "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -1}"}},
		[]edits{{"app: ledger}}\nspec:", "app: ledger}}\nspec:\n  priorityClassName: high"}, {"priorityClassName: high", "nodeSelector: {pool: none}"}, {"cpu: 3", "cpu: 1"}, {"value: 1000", "value: 1000\npreemptionPolicy: Never"}},
	},
	"five-minutes-forty": {
		"web is evicted after 5m40s",
		[]edits{unreachable("21"), unreachable("50")},
		[]edits{unreachable("20"), unreachable("51"), addToPod(everything), addToPod("nodeName: worker-2"), {"Default", "MediumUpdateAverageReaction"}, {"  events", "  latency: {defaultUnreachableTolerationSeconds: 40}\n  events"}},
	},
	"toleration-seconds": {
		"payments is first evicted at +30s",
		[]edits{{"        effect: NoExecute\n        tolerationSeconds: 30\n", ""}},
		[]edits{{"Seconds: 30", "Seconds: 300"}, {"Seconds: 30", "Seconds: 99999"}, {"Lt\n        value: \"5\"", "Exists", "        tolerationSeconds: 30\n", ""}},
	},
	"slow-edge-link": {
		"till is evicted after 3m",
		nil,
		[]edits{{"MediumUpdateAverageReaction", "Default"}, addToPod(everything), {"at: 6m", "at: 130s"}},
	},
	"stuck-statefulset": {
		"db runs only on node-1",
		[]edits{{yourMove, "- {at: 15m, run: kubectl delete node node-1}"}, {yourMove, "- {at: 15m, run: kubectl delete pod db-0 --force}"}, {yourMove, "- {at: 15m, run: kubectl delete pod db-0 --force --grace-period=0}"}},
		[]edits{{yourMove, "- {at: 15m, run: kubectl delete pod db-0}"}, {yourMove, "- {at: 15m, recover: node-1}"}, {yourMove, "- {at: 0s, run: kubectl drain node-1}"}, {"fail: node-1", "fail: node-2"}, addToPod("terminationGracePeriodSeconds: 0")},
	},
	"endless-drain": {
		"there is a warning drain-blocked",
		[]edits{{"minAvailable: 100%", "maxUnavailable: 1", "replicas: 2", "replicas: 3"}, {"100%", "50%", "replicas: 2", "replicas: 4"}},
		[]edits{{"replicas: 2", "replicas: 3"}, {"100%", "1"}, {"100%", "0", "replicas: 2", "replicas: 3"}, {"app: web", "app: other"}, {"drain node-1", "drain node-1 --disable-eviction"}, addToPod("nodeName: node-2")},
	},
	"zonal-disk": {
		"db is Pending",
		[]edits{addNode("a", "4")},
		[]edits{addNode("b", "4"), addNode("c", "4"), addNode("a", "1"), addNode("b", "400"), {"ebs.csi", "efs.csi"}},
	},
	"six-minute-detach": {
		"db is down for at most 8m",
		[]edits{{nextMove, `- {at: 3m, run: "kubectl taint node a-1 node.kubernetes.io/out-of-service:NoExecute"}`}},
		[]edits{{nextMove, "- {at: 3m, run: kubectl delete node a-1}"}, {nextMove, "- {at: 3m, recover: a-1}"}, {nextMove, "- {at: 3m, run: kubectl drain a-1}"}},
	},
	"slow-start": {
		"shop is down for at most 2m",
		[]edits{{"replicas: 1", "replicas: 2", "", shopBudget + "minAvailable: 1}}"}},
		[]edits{{"replicas: 1", "replicas: 2"}, {"", shopBudget + "minAvailable: 1}}"}, {"", shopBudget + "maxUnavailable: 1}}"}, {"maxSurge: 1", "maxSurge: 5"}, {"Seconds: 90", "Seconds: 0"}},
	},
	"stopped-upgrade": {
		"the upgrade fails",
		[]edits{{"80%", "75%"}, {"80%", "3"}},
		[]edits{{"80%", "76%"}, {"80%", "50%"}, {"replicas: 4", "replicas: 5"}, {"like: eks", "like: eks, force: true"}},
	},
	"memory-pressure": {
		"api is evicted by pressure",
		[]edits{{"requests: {memory: 256Mi}", "limits: {memory: 4Gi}"}, {"256Mi", "2500Mi"}},
		[]edits{{"256Mi", "1Gi"}, {"256Mi", "40Gi"}, {"memory=3Gi", "memory=1Mi"}, {"spec:\n  containers", "spec:\n  " + everything + "\n  containers"}},
	},
	"autoscaler-window": {
		"web has at least 4 running replicas",
		[]edits{scaleDown("90"), scaleDown("210")},
		[]edits{scaleDown("0"), scaleDown("30"), scaleDown("280"), {"maxReplicas: 4", "maxReplicas: 2"}, {"duration: 9m", "duration: 20m"}},
	},
}

func eachBundled(t *testing.T, test func(*testing.T, *Lesson)) {
	paths, err := filepath.Glob("../../../static/lessons/*.md")
	require.NoError(t, err)
	require.Len(t, paths, len(trials))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		l := parseOne(t, string(text))
		require.Equal(t, l.ID+".md", filepath.Base(path)[len("01-"):])
		t.Run(l.ID, func(t *testing.T) { test(t, l) })
	}
}

func TestOtherRightAnswersPassAndTricksFail(t *testing.T) {
	eachBundled(t, func(t *testing.T, l *Lesson) {
		require.NotEmpty(t, trials[l.ID].tricks)
		for _, pairs := range trials[l.ID].right {
			assert.Empty(t, misses(t, l, edit(t, l.Start, pairs...)), pairs)
		}
		for _, pairs := range trials[l.ID].tricks {
			assert.NotEmpty(t, misses(t, l, edit(t, l.Start, pairs...)), pairs)
		}
	})
}

func TestDeletingADocumentSolvesNothing(t *testing.T) {
	eachBundled(t, func(t *testing.T, l *Lesson) {
		documents := strings.Split(l.Start, "---\n")
		for i := range documents {
			assert.NotEmpty(t, misses(t, l, strings.Join(slices.Delete(slices.Clone(documents), i, i+1), "---\n")), documents[i])
		}
		assert.NotEmpty(t, misses(t, l, ""))
	})
}

func TestTheStartShowsTheSurprise(t *testing.T) {
	eachBundled(t, func(t *testing.T, l *Lesson) {
		g, err := goal.Parse(trials[l.ID].surprise)
		require.NoError(t, err)
		outcome := g.Check(result.Finish(sim.New(l.start, sim.Options{Now: now})))
		assert.True(t, outcome.Met, outcome.Saw)
		assert.NotContains(t, misses(t, l, l.Start), "the YAML has no errors")
	})
}

// Saved attempts can have different comments from the current lesson, and must still solve it.
func TestCommentsDoNotBreakLocks(t *testing.T) {
	eachBundled(t, func(t *testing.T, l *Lesson) {
		assert.Empty(t, misses(t, l, strings.NewReplacer("# ", "# Reworded: ", "\nkind:", "\n# A new comment.\nkind:").Replace(l.Solution)))
	})
}

// The editor rejects edits inside a lock, so the solution must contain each locked range unchanged.
func TestTheSolutionCanBeTypedAroundTheLocks(t *testing.T) {
	eachBundled(t, func(t *testing.T, l *Lesson) {
		places := l.Locked(l.start)
		require.NotEmpty(t, places)
		for _, place := range places {
			assert.Contains(t, l.Solution, l.Start[place.From:place.To])
		}
	})
}
