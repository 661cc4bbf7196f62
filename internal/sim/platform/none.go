package platform

import "time"

// None stands for kubeadm, Talos and any cluster whose nodes show no platform. Nothing repairs a node, and the kubelet reserves nothing.
// A reclaimed node is assumed to be drained by a termination handler.
var None = &Platform{
	Name: "none", Title: "None", BootTime: UsualBootTime,
	Spot: Spot{Notice: 2 * time.Minute, Drains: true}, Upgrade: inPlace,
}
