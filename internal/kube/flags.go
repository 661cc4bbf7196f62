package kube

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// These flags of the controller manager and the API server affect when pods are evicted or scaled.
const (
	FlagGracePeriod        = "node-monitor-grace-period"
	FlagNotReadySeconds    = "default-not-ready-toleration-seconds"
	FlagUnreachableSeconds = "default-unreachable-toleration-seconds"
	FlagEvictionRate       = "node-eviction-rate"
	FlagSecondaryRate      = "secondary-node-eviction-rate"
	FlagEvictionTimeout    = "pod-eviction-timeout"
	FlagControllers        = "controllers"
)

// UnmodeledFlags has the defaults of the timing flags that the simulation doesn't follow.
var UnmodeledFlags = map[string]string{
	"node-monitor-period": "5s", "large-cluster-size-threshold": "50", "unhealthy-zone-threshold": "0.55", "disable-force-detach-on-timeout": "false",
	"horizontal-pod-autoscaler-sync-period": "15s", "horizontal-pod-autoscaler-downscale-stabilization": "5m", "horizontal-pod-autoscaler-tolerance": "0.1",
}

// Flags has the values of a control plane component's timing flags, by name. Its other flags may be secret, and are discarded.
type Flags map[string]string

func (f Flags) keep(name, value string) {
	if name == FlagControllers {
		f.keepDisabled(value)
	}
	_, unmodeled := UnmodeledFlags[name]
	if !unmodeled && !slices.Contains([]string{FlagGracePeriod, FlagNotReadySeconds, FlagUnreachableSeconds, FlagEvictionRate, FlagSecondaryRate, FlagEvictionTimeout}, name) {
		return
	}
	_, notDuration := ParseDuration(value)
	_, notNumber := strconv.ParseFloat(value, 64)
	_, notSwitch := strconv.ParseBool(value)
	f[name] = value
	if notDuration != nil && notNumber != nil && notSwitch != nil {
		f[name] = Hidden
	}
}

// keepDisabled keeps the part of --controllers that turns off evictions.
func (f Flags) keepDisabled(list string) {
	for entry := range strings.SplitSeq(list, ",") {
		if slices.Contains([]string{"-taint-eviction-controller", "-node-lifecycle-controller", "-nodelifecycle"}, entry) {
			f[FlagControllers] = entry
		}
	}
}

// Decode reads kubeadm's extraArgs, which is a map up to v1beta3 and a list since v1beta4.
func (f *Flags) Decode(n *tree.Node) error {
	if n.Kind != tree.List && n.Kind != tree.Map {
		return errors.New("expected a list of flags, such as `[{name: node-monitor-grace-period, value: 20s}]`")
	}
	*f = Flags{}
	for _, flag := range n.Children {
		if n.Kind == tree.List {
			f.keep(flag.Value("name"), flag.Value("value"))
		} else {
			f.keep(flag.Key, flag.Text)
		}
	}
	return nil
}

// Encode is the reverse of Decode.
func (f *Flags) Encode() *tree.Node {
	list := tree.ListOf()
	for _, name := range Keys(*f) {
		list.Children = append(list.Children, tree.MapOf(tree.Str(name).As("name"), tree.Str((*f)[name]).As("value")))
	}
	return list
}

// FlagsIn reads the timing flags in a command line. A shell script may have several of them in one argument.
func FlagsIn(arguments []string) Flags {
	flags, words := Flags{}, strings.Fields(strings.Join(arguments, " "))
	for i, word := range words {
		name, value, joined := strings.Cut(strings.TrimPrefix(word, "--"), "=")
		switch {
		case !strings.HasPrefix(word, "--"):
			continue
		case joined:
		case i+1 < len(words) && !strings.HasPrefix(words[i+1], "-"):
			value = words[i+1]
		default:
			value = "true"
		}
		flags.keep(name, strings.Trim(value, `"'`))
	}
	return flags
}

// ControlPlaneContainer returns the index of the container in which a pod runs the cluster's controller manager or API server, or -1.
func (p *Pod) ControlPlaneContainer() int {
	if namespace := p.Metadata.Namespace; namespace != "kube-system" && !strings.HasPrefix(namespace, "openshift-kube-") {
		return -1
	}
	return slices.IndexFunc(p.Spec.Containers, func(c Container) bool { return c.Name == "kube-controller-manager" || c.Name == "kube-apiserver" })
}

// KeepFlags restores the timing flags of a control plane pod. Decoding discards its whole command line.
func (p *Pod) KeepFlags(written *tree.Node) {
	at := p.ControlPlaneContainer()
	if at < 0 {
		return
	}
	own := written.Find(tree.Index("spec.containers", at))
	var arguments []string
	for _, argument := range slices.Concat(own.Get("command").Items(), own.Get("args").Items()) {
		arguments = append(arguments, argument.Text)
	}
	flags, kept := FlagsIn(arguments), Sleep{Hidden}
	for _, name := range Keys(flags) {
		kept = append(kept, "--"+name+"="+flags[name])
	}
	p.Spec.Containers[at].Args = kept
}

// ClusterConfiguration is kubeadm's configuration of the control plane.
type ClusterConfiguration struct {
	Header
	APIServer         ControlPlaneComponent `name:"apiServer"`
	ControllerManager ControlPlaneComponent

	_ struct{} `unread:"*"`
}

// ControlPlaneComponent is kubeadm's configuration of one component.
type ControlPlaneComponent struct {
	ExtraArgs Flags `help:"The flags that set the node monitor's grace period, the eviction rates and the default tolerations are simulated."`

	_ struct{} `unread:"*"`
}
