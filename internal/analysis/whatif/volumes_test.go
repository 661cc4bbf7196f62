package whatif_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

const withDisk = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {selector: {matchLabels: {app: app}}, template: {metadata: {labels: {app: app}},
  spec: {containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}], volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}}}}
`

const twoInAZone = `{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 1}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a2, labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 1}}}
---
`

func TestAPodThatAVolumeBlocksHasAFix(t *testing.T) {
	const immediate = `---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: ebs.csi.aws.com}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
`
	for title, text := range map[string]string{
		"Stop the old pod before the new one starts (`Recreate` strategy)":     withEvents(twoInAZone+withDisk, "{at: 5m, run: kubectl rollout restart deploy/app}"),
		"Set `volumeBindingMode: WaitForFirstConsumer` in StorageClass `disk`": strings.Replace(withDisk, "containers:", "nodeSelector: {topology.kubernetes.io/zone: b}, containers:", 1) + immediate,
		"Add a node in zone `a`": withEvents(withDisk+immediate, "{at: 5m, run: kubectl drain worker-1}"),
	} {
		found := false
		for _, fix := range search(whatif.Trouble{Kind: whatif.Pending, Object: "Deployment/default/app"}, simulate(text)) {
			pods := simulate(fix.Text).Pods()
			assert.True(t, pods.At(pods.Len()-1).Ready(), fix.Title)
			found = found || strings.HasPrefix(fix.Title, title)
		}
		assert.True(t, found, title)
	}
}

func TestTheSweepFollowsAVolumeAndListsItsAssumptions(t *testing.T) {
	worst := func(text string, drains bool) whatif.Impact {
		for _, c := range sweep(text, drains).Cases {
			for _, impact := range c.Impacts {
				return impact
			}
		}
		require.Fail(t, "nothing is affected")
		return whatif.Impact{}
	}
	for _, c := range []struct {
		impact    whatif.Impact
		said, why string
	}{
		{worst(twoInAZone+withDisk, true), "down for 30s", "to unmount the volume"},
		{worst(twoInAZone+withDisk, false), "down, never recovers", "PVC `data` is still attached to"},
		{worst(withDisk, true), "down, never recovers", "where no node can run the pod. The pod can't return to `worker-"},
	} {
		assert.Equal(t, c.said, c.impact.String())
		assert.Contains(t, c.impact.Why, c.why)
		assert.Contains(t, c.impact.RestsOn, problem.VolumeAssumed)
	}
}

func TestHooksAreLeftOutOfTheSweep(t *testing.T) {
	s := sweep(`{apiVersion: v1, kind: Pod, metadata: {name: test, annotations: {helm.sh/hook: test}}, spec: {containers: [{name: c, image: i}]}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {argocd.argoproj.io/hook: PreSync}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
---
`+withDisk, false)
	require.Len(t, s.Workloads, 1)
	assert.Equal(t, "app", s.Workloads[0].Name())
}
