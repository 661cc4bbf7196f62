// Package controlplane stops the controller manager and the scheduler when the nodes that they depend on fail.
// It can identify those nodes only if the input includes the control plane's static pods.
package controlplane

import (
	"fmt"
	"strings"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	plane   *plane // nil unless the input includes the control plane
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	follow := func(*cluster.Node) { c.follow() }
	in.Ask.APIDown = c.apiDown
	in.On.Built.Watch(c.survey)
	in.On.NodeFailed.Watch(follow)
	in.On.NodeRecovered.Watch(follow)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller { return new(*c) }

// survey finds the control plane's static pods by the names that kubeadm, OpenShift and kOps give them.
func (c *Controller) survey(cluster.Time) {
	in := c.cluster
	found := &plane{}
	parts := map[string]*[]int{
		"kube-apiserver": &found.apiServers, "etcd": &found.etcd, "etcd-manager-main": &found.etcd,
		"kube-controller-manager": &found.components[history.ControllerManager],
		"kube-scheduler":          &found.components[history.KubeScheduler], "openshift-kube-scheduler": &found.components[history.KubeScheduler],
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
	c.plane = found
	// The control plane was working when the dump was taken. If these pods could not form a working one, the dump is incomplete and they are ignored.
	if c.Loses(history.ControllerManager, in.Now, cluster.None) || c.Loses(history.KubeScheduler, in.Now, cluster.None) {
		c.plane = nil
	}
}

// follow stops each component that has lost something it depends on, and restarts it when that dependency recovers.
func (c *Controller) follow() {
	in := c.cluster
	for component := range history.Component(history.Components) {
		switch lost := c.lostPart(component, in.Now, cluster.None); {
		case lost == nothing && in.Lost(component):
			in.Regain(component)
		case lost != nothing && !in.Lost(component):
			in.Warn("Scenario", "Outage", fmt.Sprintf("The %s is down because the control plane has lost %s.", component.Title(), lost.name(component)))
			in.Lose(component)
			in.Note(nil, problem.Warning, problem.ControlPlaneDown, "",
				"The control plane loses %s at +%s. The %s stops working until the control plane recovers. Pods on other nodes keep running.",
				lost.name(component), words.Duration(in.Now), component.Title())
		}
	}
}
