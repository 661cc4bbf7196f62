package taint

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// WithDefaults appends the default tolerations that the API server adds to a new pod. It skips a default if an existing toleration covers the same
// key and effect, whatever its operator and value.
func WithDefaults(tolerations []kube.Toleration, notReadySeconds, unreachableSeconds int64) []kube.Toleration {
	result := slices.Clip(tolerations)
	inject := func(key string, seconds int64) {
		if !slices.ContainsFunc(tolerations, func(t kube.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == kube.NoExecute || t.Effect == "")
		}) {
			result = append(result, kube.Toleration{Key: key, Operator: "Exists", Effect: kube.NoExecute, TolerationSeconds: new(seconds)})
		}
	}
	inject(NotReady, notReadySeconds)
	inject(Unreachable, unreachableSeconds)
	return result
}

// ForDaemon adds the tolerations that the DaemonSet controller gives its pods. An equal toleration is overwritten, and loses its tolerationSeconds.
func ForDaemon(tolerations []kube.Toleration, hostNetwork bool) []kube.Toleration {
	result := slices.Clone(tolerations)
	keys := []string{NotReady, Unreachable, DiskPressure, MemoryPressure, PIDPressure, Unschedulable}
	if hostNetwork {
		keys = append(keys, NetworkUnavailable)
	}
	for _, key := range keys {
		added := kube.Toleration{Key: key, Operator: "Exists", Effect: kube.NoSchedule}
		if key == NotReady || key == Unreachable {
			added.Effect = kube.NoExecute
		}
		found := false
		for i, own := range result {
			own.TolerationSeconds = nil
			if own == added {
				result[i], found = added, true
			}
		}
		if !found {
			result = append(result, added)
		}
	}
	return result
}
