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

// New reports whether it is a manifest, and not the record of a pod that a cluster has let in.
func (p *Pod) New() bool { return p.Status.Phase == "" && !p.Metadata.Live() }

// PodTemplate describes the pods of a workload.
type PodTemplate struct {
	Metadata Meta
	Spec     PodSpec

	// Fingerprint covers the unread fields too, since a change to any of them starts a rollout.
	Fingerprint uint64 `name:"-"`
}

// Decoded is called with the template as it was written.
func (t *PodTemplate) Decoded(n *tree.Node) {
	unread, _ := strconv.ParseUint(n.Value("metadata", "annotations", AnnotationUnread), 36, 64)
	t.Fingerprint = TemplateFingerprint(n) + unread
}

// PodSpec is a pod's spec.
type PodSpec struct {
	Containers                    []Container        `help:"The requests of all containers are added up."`
	InitContainers                []Container        `help:"Each needs its requests while it runs. One with restartPolicy: Always is a sidecar and keeps them."`
	Resources                     *Requirements      `help:"Pod-level requests replace the containers' sum."`
	Overhead                      ResourceList       `help:"Added to the pod's requests." from:"resource"`
	NodeName                      string             `help:"Binds the pod to this node without asking the scheduler." from:"node"`
	NodeSelector                  Labels             `help:"The node must have all of these labels." from:"nodeLabel"`
	Affinity                      *Affinity          `help:"Rules about the node's labels, and about the pods already near it."`
	Tolerations                   []Toleration       `help:"Taints that the pod accepts. A toleration permits a node; it never attracts."`
	TopologySpreadConstraints     []SpreadConstraint `help:"Keeps matching pods evenly spread over zones, nodes or any other label."`
	PriorityClassName             string             `help:"Higher priority is scheduled first, and may preempt lower." from:"priorityClass"`
	Priority                      *int64             `help:"Filled in from the PriorityClass by the API server."`
	PreemptionPolicy              string             `help:"Never makes the pod wait for room instead of evicting others." enum:"PreemptLowerPriority Never"`
	SchedulerName                 string             `help:"Chooses a profile of the KubeSchedulerConfiguration."`
	ReadinessGates                []ReadinessGate    `help:"Conditions that another controller must set before the pod is Ready. They are assumed to be set at once."`
	SchedulingGates               []Gate             `help:"The scheduler leaves the pod alone until all gates are removed."`
	TerminationGracePeriodSeconds *int64             `help:"How long a deleted pod may take to stop. Default 30."`
	ActiveDeadlineSeconds         *int64             `help:"The kubelet fails the pod this long after it starts."`
	RestartPolicy                 string             `help:"A Job needs Never or OnFailure." enum:"Always OnFailure Never"`
	HostNetwork                   bool               `help:"Makes every container port a host port."`
	Volumes                       []Volume           `help:"A claim's volume can tie the pod to a zone or a node, and make it wait for another node to let go."`
	ResourceClaims                []Named            `help:"Dynamic resource allocation is not modeled."`
	RuntimeClassName              string             `help:"Adds that class's overhead, node selector and tolerations." from:"runtimeClass"`
	SchedulingGroup               *Present           `help:"Gang scheduling is not modeled."`

	_ struct{} `unread:"ephemeralContainers dnsPolicy serviceAccountName serviceAccount automountServiceAccountToken hostPID hostIPC shareProcessNamespace securityContext imagePullSecrets hostname subdomain hostAliases dnsConfig enableServiceLinks setHostnameAsFQDN os hostUsers hostnameOverride workloadRef evictionResponders"`
}

// ReadinessGate names a condition.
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
	Image              string `help:"Nodes that list the image score higher."`
	Command, Args      Sleep  `help:"A plain sleep N sets how long a Job's pod, or an init container, runs."`
	ReadinessProbe     *Probe `help:"The pod is Ready once this has passed. Its delay and period set the start-up time."`
	StartupProbe       *Probe `help:"Readiness is not probed until this has passed."`
	Lifecycle          *Lifecycle
	Ports              []Port        `help:"Two pods cannot use one host port on one node."`
	Resources          Requirements  `help:"The scheduler counts requests, never limits or real use."`
	RestartPolicy      string        `help:"Always makes an init container a sidecar." enum:"Always"`
	RestartPolicyRules []RestartRule `help:"RestartAllContainers needs a node that declares that feature, which is not modeled."`

	_ struct{} `unread:"workingDir envFrom env resizePolicy volumeMounts volumeDevices livenessProbe terminationMessagePath terminationMessagePolicy imagePullPolicy securityContext stdin stdinOnce tty"`
}

// RestartRule says what a kubelet does when a container exits.
type RestartRule struct {
	Action string

	_ struct{} `unread:"exitCodes"`
}

// IsSidecar tells an init container that keeps running from one that ends.
func (c *Container) IsSidecar() bool { return c.RestartPolicy == "Always" }

// Requirements are requests and limits.
type Requirements struct {
	Requests ResourceList `help:"What the scheduler reserves on the node." from:"resource"`
	Limits   ResourceList `help:"A limit with no request becomes the request." from:"resource"`

	_ struct{} `unread:"claims"`
}

// Port is a container port.
type Port struct {
	ContainerPort int64
	HostPort      int64 `help:"Claims this port on the node."`
	HostIP        string
	Protocol      string `enum:"TCP UDP SCTP"`

	_ struct{} `unread:"name"`
}

// PodStatus is what a live pod reports.
type PodStatus struct {
	Phase                 string
	Message               Shortage
	Conditions            []Condition
	StartTime             Time
	NominatedNodeName     string
	ContainerStatuses     []ContainerStatus
	InitContainerStatuses []ContainerStatus

	_ struct{} `unread:"*"`
}

// ContainerStatus has the resources of a container that is being resized.
type ContainerStatus struct {
	Name               string
	RestartCount       int64
	AllocatedResources ResourceList
	Resources          *Requirements
	State              ContainerState

	_ struct{} `unread:"*"`
}

// ContainerState is read only for why a container waits.
type ContainerState struct {
	Waiting struct {
		Reason string

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

// Obstacle is why a container waits, such as ImagePullBackOff; or "" if none does, or it is only starting.
func (s *PodStatus) Obstacle() string {
	for _, containers := range [...][]ContainerStatus{s.InitContainerStatuses, s.ContainerStatuses} {
		for i := range containers {
			if reason := containers[i].State.Waiting.Reason; reason != "" && reason != "ContainerCreating" && reason != "PodInitializing" {
				return reason
			}
		}
	}
	return ""
}

// Restarts is the sum over the containers.
func (s *PodStatus) Restarts() (sum int) {
	for _, containers := range [...][]ContainerStatus{s.InitContainerStatuses, s.ContainerStatuses} {
		for i := range containers {
			sum += int(containers[i].RestartCount)
		}
	}
	return sum
}

// Terminal reports whether the phase is Succeeded or Failed.
func (s *PodStatus) Terminal() bool { return s.Phase == "Succeeded" || s.Phase == "Failed" }

// Grace is terminationGracePeriodSeconds, or its default.
func (s *PodSpec) Grace() time.Duration {
	const usual = 30
	return Seconds(Or(s.TerminationGracePeriodSeconds, usual))
}
