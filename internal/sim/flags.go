package sim

import (
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// givenFlag is a timing flag of the control plane, with the place that sets it.
type givenFlag struct {
	value string
	rival string // another pod's different value
	item  *manifest.Item
	path  string
}

// findFlags collects the timing flags in the input by name. A running pod's flag takes precedence over kubeadm's configuration.
func findFlags(input *manifest.Input) map[string]givenFlag {
	found := map[string]givenFlag{}
	add := func(flags kube.Flags, item *manifest.Item, path string) {
		for name, value := range flags {
			switch known, given := found[name]; {
			case !given || known.item.Kind != "Pod":
				found[name] = givenFlag{value: value, item: item, path: path}
			case item.Kind == "Pod" && value != known.value:
				known.rival = value
				found[name] = known
			}
		}
	}
	for _, item := range input.Items {
		switch object := item.Object.(type) {
		case *kube.ClusterConfiguration:
			add(object.APIServer.ExtraArgs, item, "apiServer.extraArgs")
			add(object.ControllerManager.ExtraArgs, item, "controllerManager.extraArgs")
		case *kube.Pod:
			if at := object.ControlPlaneContainer(); at >= 0 {
				add(kube.FlagsIn(object.Spec.Containers[at].Args), item, tree.Index("spec.containers", at)+".command")
			}
		}
	}
	return found
}

func valuesOf(flags map[string]givenFlag) kube.Flags {
	values := kube.Flags{}
	for name, flag := range flags {
		values[name] = flag.value
	}
	return values
}

// noteFlags says what each flag does to the simulation.
func noteFlags(c *cluster.Cluster, flags map[string]givenFlag) {
	usual, actual := latency.Unset.Timings(c.Spec.Minor()), c.Timings()
	for _, name := range kube.Keys(flags) {
		flag, alone, again := flags[name], usual, actual
		shown := words.Code("--" + name + "=" + flag.value)
		note := func(severity problem.Severity, code problem.Code, sentences string) {
			c.Note(flag.item, severity, code, flag.path, words.Code("--"+name)+" %s", sentences)
		}
		standard, unmodeled := kube.UnmodeledFlags[name]
		valid := alone.Set(name, flag.value) && again.Set(name, flag.value)
		switch {
		case name == kube.FlagEvictionTimeout:
			note(problem.Warning, problem.InertRule, "does nothing, because taints decide when pods are evicted. Kubernetes 1.27 removed the flag. "+
				"Set `tolerationSeconds` on the pods, or `--"+kube.FlagUnreachableSeconds+"` and `--"+kube.FlagNotReadySeconds+"` on the API server.")
		case name == kube.FlagControllers:
			note(problem.Warning, problem.NotModeled, "turns off "+words.Code(flag.value[1:])+", which is not modeled. "+
				"Your cluster may not evict the pods of a failed node, although the simulation does.")
		case flag.rival != "":
			note(problem.Warning, problem.ControlPlaneFlag, "is "+flag.value+" here, but "+flag.rival+" in another pod. The simulation follows "+shown+".")
		case unmodeled && flag.value != standard && flag.value != standard+"0s":
			note(problem.Warning, problem.NotModeled, "is not modeled, so the simulation uses the default of "+standard+". The results may differ from your cluster.")
		case unmodeled:
		case !valid:
			note(problem.Warning, problem.Invalid, "has a value that Kubernetes would reject, so the simulation uses the default. Correct the value.")
		case again != actual:
			note(problem.Note, problem.ControlPlaneFlag, "is overridden by the latency profile or the Scenario's `latency`.")
		case alone != usual:
			note(problem.Note, problem.ControlPlaneFlag, "differs from the Kubernetes default, so the simulation follows "+shown+".")
		}
	}
}
