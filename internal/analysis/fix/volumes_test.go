package fix_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/fix"
	"github.com/kubewhen/kubewhen/tests/simtest"
)

func TestAPodThatAVolumeBlocksHasAFix(t *testing.T) {
	const immediate = `---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: ebs.csi.aws.com}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
`
	for title, text := range map[string]string{
		"Stop the old pod before the new one starts (`Recreate` strategy)":     simtest.WithEvents(simtest.TwoInAZone+simtest.WithDisk, "{at: 5m, run: kubectl rollout restart deploy/app}"),
		"Set `volumeBindingMode: WaitForFirstConsumer` in StorageClass `disk`": strings.Replace(simtest.WithDisk, "containers:", "nodeSelector: {topology.kubernetes.io/zone: b}, containers:", 1) + immediate,
		"Add a node in zone `a`": simtest.WithEvents(simtest.WithDisk+immediate, "{at: 5m, run: kubectl drain worker-1}"),
	} {
		found := false
		for _, f := range search(fix.Trouble{Kind: fix.Pending, Object: "Deployment/default/app"}, simtest.Simulate(text)) {
			pods := simtest.Simulate(f.Text()).Pods()
			assert.True(t, pods.At(pods.Len()-1).Ready(), f.Title)
			found = found || strings.HasPrefix(f.Title, title)
		}
		assert.True(t, found, title)
	}
}
