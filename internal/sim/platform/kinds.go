package platform

import (
	"errors"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

const machineAPI = "machine.openshift.io/v1beta1"

// Kinds lists the objects that describe node pools, or how they are repaired and upgraded. Karpenter's NodePool is in dialect.Kinds.
var Kinds = []kube.Kind{
	{
		Name: "ClusterConfig", APIVersion: "eksctl.io/v1alpha5", Rare: true, New: func() kube.Object { return &ClusterConfig{} },
		Prepare: withZonesOfRegion, Validate: validatePools,
		Sample: kube.Sample{Title: "eksctl ClusterConfig", Name: "demo", Help: "Node groups, from which the simulation creates nodes.",
			Body: "managedNodeGroups:\n- {name: main, instanceType: m6i.xlarge, desiredCapacity: 3}\n"},
	},
	{Name: "EC2NodeClass", APIVersion: "karpenter.k8s.aws/v1", Rare: true, New: func() kube.Object { return &EC2NodeClass{} }},
	{Name: "EC2NodeClass", APIVersion: "karpenter.k8s.aws/v1beta1", Rare: true, New: func() kube.Object { return &EC2NodeClass{} }},
	{Name: "MachineSet", APIVersion: machineAPI, Rare: true, New: func() kube.Object { return &MachineSet{} }, Validate: validatePools},
	{Name: "MachineAutoscaler", APIVersion: "autoscaling.openshift.io/v1beta1", Rare: true, New: func() kube.Object { return &MachineAutoscaler{} }},
	{Name: "MachineHealthCheck", APIVersion: machineAPI, Rare: true, New: func() kube.Object { return &MachineHealthCheck{} }},
	{Name: "MachineConfigPool", APIVersion: "machineconfiguration.openshift.io/v1", Rare: true, New: func() kube.Object { return &MachineConfigPool{} }},
}

// validatePools doesn't check names, because installers and templates fill them in.
func validatePools(object kube.Object) (problems problem.List) {
	for _, pool := range object.(Describer).Pools() {
		if pool.Count < 0 {
			problems.Invalid(pool.Path, pool.Name, "must have a number of nodes that is greater than or equal to 0")
		}
	}
	return problems
}

// Text is a string that may be written as a number or a boolean.
type Text string

// Decode reads any scalar.
func (t *Text) Decode(n *tree.Node) error {
	*t = Text(n.Text)
	if n.Kind >= tree.Map {
		return errors.New("must be a single value")
	}
	return nil
}

// Encode is the reverse of Decode.
func (t *Text) Encode() *tree.Node { return tree.Str(string(*t)) }
