package kube

import (
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Pod is a v1 Pod.
type Pod struct {
	Header
	Spec   PodSpec
	Status PodStatus
}

// New reports whether the pod is a manifest that has yet to be created, rather than a pod that a cluster has already admitted.
func (p *Pod) New() bool { return p.Status.Phase == "" && !p.Metadata.Live() }

// PodTemplate describes the pods of a workload.
type PodTemplate struct {
	Metadata Meta
	Spec     PodSpec

	// Fingerprint also covers the fields that aren't decoded, because a change to any of them starts a rollout.
	Fingerprint uint64 `name:"-"`
}

// Decoded computes the fingerprint. The decoder calls it with the template as it was written.
func (t *PodTemplate) Decoded(n *tree.Node) {
	unread, _ := strconv.ParseUint(n.Value("metadata", "annotations", AnnotationUnread), 36, 64)
	t.Fingerprint = TemplateFingerprint(n) + unread
}

// PodSpec is a pod's spec.
type PodSpec struct {
	Containers                    []Container        `help:"The pod's containers. The scheduler adds up their requests."`
	InitContainers                []Container        `help:"Each init container needs its requests only while it runs. One with <restartPolicy: Always> is a sidecar and keeps them."`
	Resources                     *Requirements      `help:"Pod-level requests replace the sum of the containers' requests."`
	Overhead                      ResourceList       `help:"These resources are added to the pod's requests." from:"resource"`
	NodeName                      string             `help:"Binds the pod to this node, bypassing the scheduler." from:"node"`
	NodeSelector                  Labels             `help:"The pod can be scheduled only on nodes that have all of these labels." from:"nodeLabel"`
	Affinity                      *Affinity          `help:"Scheduling rules based on a node's labels, or on the pods that already run on or near it."`
	Tolerations                   []Toleration       `help:"The taints that the pod tolerates. A toleration allows the pod on a tainted node, but doesn't attract it there."`
	TopologySpreadConstraints     []SpreadConstraint `help:"Spreads matching pods evenly across zones, nodes or the values of any other node label."`
	PriorityClassName             string             `help:"Pods with a higher priority are scheduled first, and can preempt pods with a lower priority." from:"priorityClass"`
	Priority                      *int64             `help:"The API server sets this from the pod's PriorityClass."`
	PreemptionPolicy              string             `help:"With <Never>, the pod stays Pending instead of preempting other pods." enum:"PreemptLowerPriority Never"`
	SchedulerName                 string             `help:"Selects a profile from the KubeSchedulerConfiguration."`
	ReadinessGates                []ReadinessGate    `help:"Conditions that another controller must set before the pod is Ready. They are assumed to be set immediately."`
	SchedulingGates               []Gate             `help:"The pod isn't scheduled until all of its gates are removed."`
	TerminationGracePeriodSeconds *int64             `help:"How many seconds a deleted pod has to stop before it is killed. Defaults to 30."`
	ActiveDeadlineSeconds         *int64             `help:"The kubelet marks the pod as Failed this many seconds after it starts."`
	RestartPolicy                 string             `help:"When the kubelet restarts a container that exits. A Job's pods must use <Never> or <OnFailure>." enum:"Always OnFailure Never"`
	HostNetwork                   bool               `help:"Uses the node's network, which makes every container port a host port."`
	Volumes                       []Volume           `help:"A PVC's volume can tie the pod to a zone or a node. The pod may also have to wait for it to detach from another node."`
	ResourceClaims                []Named            `help:"Dynamic resource allocation is not simulated."`
	RuntimeClassName              string             `help:"Adds the RuntimeClass's overhead, node selector and tolerations to the pod." from:"runtimeClass"`
	SchedulingGroup               *Present           `help:"Gang scheduling is not simulated."`
	// Additions are set when the pod is admitted.
	Additions []Addition `name:"-"`

	_ struct{} `unread:"ephemeralContainers dnsPolicy serviceAccountName serviceAccount automountServiceAccountToken hostPID hostIPC shareProcessNamespace securityContext imagePullSecrets hostname subdomain hostAliases dnsConfig enableServiceLinks setHostnameAsFQDN os hostUsers hostnameOverride workloadRef evictionResponders"`
}

// ReadinessGate names a condition that must be true before the pod is Ready.
type ReadinessGate struct{ ConditionType string }

// Gate is a scheduling gate.
type Gate struct{ Name string }

// Named is a list entry of which only the name matters.
type Named struct {
	Name string

	_ struct{} `unread:"*"`
}

// Container is a container or an init container.
type Container struct {
	Name               string
	Image              string `help:"The scheduler gives a higher score to nodes that already have this image."`
	Command, Args      Sleep  `help:"If the command is just <sleep N>, it sets how long a Job's pod or an init container runs."`
	ReadinessProbe     *Probe `help:"The pod becomes Ready when this probe passes. Startup time is estimated from its delay and period."`
	StartupProbe       *Probe `help:"The readiness probe doesn't run until this probe passes."`
	Lifecycle          *Lifecycle
	Ports              []Port        `help:"Two pods on the same node can't use the same host port."`
	Resources          Requirements  `help:"The scheduler considers only requests, not limits or actual usage."`
	RestartPolicy      string        `help:"With <Always>, an init container becomes a sidecar." enum:"Always"`
	RestartPolicyRules []RestartRule `help:"<RestartAllContainers> requires a node that declares this feature. That check is not simulated."`

	_ struct{} `unread:"workingDir envFrom env resizePolicy volumeMounts volumeDevices livenessProbe terminationMessagePath terminationMessagePolicy imagePullPolicy securityContext stdin stdinOnce tty"`
}

// RestartRule says what a kubelet does when a container exits.
type RestartRule struct {
	Action string

	_ struct{} `unread:"exitCodes"`
}

// IsSidecar reports whether an init container keeps running alongside the main containers.
func (c *Container) IsSidecar() bool { return c.RestartPolicy == "Always" }

// Requirements are requests and limits.
type Requirements struct {
	Requests ResourceList `help:"The resources that the scheduler reserves on the node." from:"resource"`
	Limits   ResourceList `help:"The maximum usage. If a resource has a limit but no request, the request defaults to the limit." from:"resource"`

	_ struct{} `unread:"claims"`
}

// Port is a container port.
type Port struct {
	ContainerPort int64
	HostPort      int64 `help:"Reserves this port on the node."`
	HostIP        string
	Protocol      string `enum:"TCP UDP SCTP"`

	_ struct{} `unread:"name"`
}

// Grace returns terminationGracePeriodSeconds, or its default.
func (s *PodSpec) Grace() time.Duration {
	const usual = 30
	return Seconds(Or(s.TerminationGracePeriodSeconds, usual))
}
