package taint

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// WithDefaults appends what the API server injects into a new pod. It skips a key if any toleration
// could be about it, without looking at the operator or the value.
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

// ForDaemon adds what the DaemonSet controller gives its pods. An equal entry is overwritten and loses its seconds.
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
