// Package controlplane stops the controller manager and the scheduler when the nodes that they need are dead.
// It knows those nodes only where the text shows the control plane as static pods.
package controlplane

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	follow := func(*cluster.Node) { in.FollowControlPlane() }
	in.On.Built.Watch(c.survey)
	in.On.NodeFailed.Watch(follow)
	in.On.NodeRecovered.Watch(follow)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller { return &Controller{} }

// survey goes by the names that kubeadm, OpenShift and kOps give those pods.
func (c *Controller) survey(cluster.Time) {
	in := c.cluster
	var plane cluster.ControlPlane
	parts := map[string]*[]int{
		"kube-apiserver": &plane.APIServers, "etcd": &plane.Etcd, "etcd-manager-main": &plane.Etcd,
		"kube-controller-manager": &plane.Components[cluster.ControllerManager],
		"kube-scheduler":          &plane.Components[cluster.KubeScheduler], "openshift-kube-scheduler": &plane.Components[cluster.KubeScheduler],
	}
	for _, id := range in.ListWorkloads(cluster.StaticKind) {
		for p := range in.Family(in.Workloads[id]) {
			if p.Node == cluster.None {
				continue
			}
			if part := parts[strings.TrimSuffix(p.ShortName(), "-"+in.Nodes[p.Node].Name)]; part != nil {
				*part = append(*part, p.Node)
			}
		}
	}
	in.ControlPlane = plane
	// Something answered when the dump was taken, so one in which nothing could have is partial.
	if in.LostPart(cluster.ControllerManager, in.Now, cluster.None) != "" || in.LostPart(cluster.KubeScheduler, in.Now, cluster.None) != "" {
		in.ControlPlane = cluster.ControlPlane{}
	}
}
