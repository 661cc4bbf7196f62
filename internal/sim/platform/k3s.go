package platform

import (
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// K3s stands for k3s and RKE2. Their cloud controller always reports that a machine exists, so no Node is ever deleted.
var K3s = &Platform{
	Name: "k3s", Title: "k3s", BootTime: UsualBootTime,
	Spot: Spot{Notice: 2 * time.Minute, KeepsNode: true}, Upgrade: inPlace,
	recognizes: func(n *kube.Node) bool {
		instanceType := n.Metadata.Labels[kube.LabelInstanceType]
		return ServersRunPods(n.Status.NodeInfo.KubeletVersion) || instanceType == "k3s" || instanceType == "rke2"
	},
}

// ServersRunPods reports whether a kubelet version is that of k3s or RKE2, whose control plane nodes are not tainted.
func ServersRunPods(kubeletVersion string) bool {
	return strings.Contains(kubeletVersion, "+k3s") || strings.Contains(kubeletVersion, "+rke2")
}
