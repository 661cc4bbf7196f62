package tests

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each expected part has a node count, then a phrase from its explanation.
var messageCases = []struct {
	name, text, command string
	parts               []string
}{
	{"1.20", "0/6 nodes are available: 1 node(s) had taint {node-role.kubernetes.io/master: }, that the pod didn't tolerate, 2 node(s) didn't match Pod's node affinity, " +
		"3 node(s) didn't match pod affinity/anti-affinity, 3 node(s) didn't match pod anti-affinity rules.",
		"kubectl get pods -o wide --show-labels -n NAMESPACE", []string{"1 control plane", "2 don't have a label", "3 sum of", "3 own anti-affinity rule"}},
	{"1.24", "Warning  FailedScheduling  3s  default-scheduler  0/3 nodes are available: 1 node(s) had volume node affinity conflict, 2 Insufficient cpu, 2 Insufficient memory. " +
		"preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod.",
		"kubectl describe pv", []string{"1 another zone", "2 requests", "2 requests", "1 wouldn't help", "2 lower priority"}},
	{"1.26", "0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod..",
		"kubectl describe pvc -n NAMESPACE", []string{"0 no volume yet", "2 lower priority"}},
	{"wrapped in YAML", "  conditions:\n  - message: '0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable:\n      }, 2 node(s) didn''t match pod topology\n" +
		"      spread constraints. preemption: not eligible due to preemptionPolicy=Never.'\n    reason: Unschedulable\n",
		"kubectl get pods -o wide --show-labels -n NAMESPACE", []string{"1 aren't Ready", "2 emptiest", "0 doesn't allow it to preempt"}},
	{"custom plugin", "0/1 nodes are available: 1 no room in the queue.", "kubectl describe pod POD -n NAMESPACE", []string{"1 doesn't recognize"}},
	{"on a command's line", "$ kubectl describe pod a ... 0/1 nodes are available: 1 Too many pods.", "kubectl describe nodes", []string{"1 as many pods"}},
	{"autoscaler", "pod didn't trigger scale-up: 1 max node group size reached, 2 node(s) had untolerated taint {a: b}",
		"kubectl describe configmap cluster-autoscaler-status -n kube-system", []string{"1 maximum", "2 not tolerate"}},
	{"PDB", "evicting pod shop/db-0\n" + `error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
		"kubectl get pdb,pods -o wide -n shop", nil},
	{"drain", `error: unable to drain node "n1" due to error: [cannot delete Pods with local storage (use --delete-emptydir-data to override): a/b, ` +
		"cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore): a/c], continuing command...",
		"kubectl get pods -A -o wide --field-selector spec.nodeName=n1", []string{"0 DaemonSet", "0 emptyDir"}},
	{"eviction", "The node was low on resource: memory. Threshold quantity: 100Mi, available: 10Mi.", "kubectl describe node NODE", nil},
	{"multi-attach", `Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) db-0`, "kubectl get volumeattachments", []string{"0 still using the volume"}},
	{"an invalid namespace name", `error when evicting pods/"a" -n "-x;rm" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
		"kubectl get pdb,pods -o wide -n NAMESPACE", nil},
}

func TestMessagesAreExplainedCountByCount(t *testing.T) {
	for _, c := range messageCases {
		r := inputRun(c.text)
		require.Len(t, r.Messages, 1, c.name)
		assert.False(t, r.HasErrors(), c.name)
		assert.Equal(t, c.command, r.Messages[0].Command, c.name)
		require.Len(t, r.Messages[0].Parts, len(c.parts), c.name)
		for i, part := range r.Messages[0].Parts {
			count, meaning, _ := strings.Cut(c.parts[i], " ")
			assert.Equal(t, count, fmt.Sprint(part.Count), c.name)
			assert.Contains(t, part.Meaning, meaning, c.name)
		}
	}
	assert.Contains(t, inputRun(messageCases[1].text).Messages[0].Meaning, "add up to more than 3")
}

func TestEveryReasonThatARealSchedulerGaveIsKnown(t *testing.T) {
	said, count := regexp.MustCompile(`0/\d+ nodes are available: (?:\\"|[^"\n])+\."`), 0
	require.NoError(t, fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if !strings.Contains(path, ".json") {
			return err
		}
		content, err := os.ReadFile(path)
		for _, text := range said.FindAllString(string(content), -1) {
			parts := inputRun(text).Messages[0].Parts
			assert.NotEmpty(t, parts, text)
			assert.NotContains(t, fmt.Sprint(parts), "doesn't recognize", text)
			count++
		}
		return err
	}))
	assert.Greater(t, count, 20)
}
