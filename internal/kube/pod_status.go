package kube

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

// ContainerStatus has a container's state and restart count, and its actual resources during a resize.
type ContainerStatus struct {
	Name               string
	RestartCount       int64
	AllocatedResources ResourceList
	Resources          *Requirements
	State              ContainerState
	LastState          struct {
		Terminated *ContainerExit

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

// ContainerState says whether a container is waiting, running or has exited. It has none of the messages, which may quote the container's logs.
type ContainerState struct {
	Waiting struct {
		Reason string

		_ struct{} `unread:"*"`
	}
	Running struct {
		StartedAt Time

		_ struct{} `unread:"*"`
	}
	Terminated *ContainerExit

	_ struct{} `unread:"*"`
}

// ContainerExit is one finished run of a container.
type ContainerExit struct {
	ExitCode              int64
	StartedAt, FinishedAt Time

	_ struct{} `unread:"*"`
}

// CrashLoop is the reason that a container is waiting between two crashes.
const CrashLoop = "CrashLoopBackOff"

// Obstacle returns the reason that a container is waiting, such as ImagePullBackOff. It returns "" if no container is waiting, or if the containers
// are only starting.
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

// Restarts returns the total restart count of all containers.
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

// Later returns the later of two times.
func Later(a, b Time) Time {
	if b.After(a.Time) {
		return b
	}
	return a
}

// RunningSince returns when the last of the running containers started, or the zero Time.
func (s *PodStatus) RunningSince() (since Time) {
	for i := range s.ContainerStatuses {
		since = Later(since, s.ContainerStatuses[i].State.Running.StartedAt)
	}
	return since
}

// LastExit returns the latest exit of any container, even one that has been restarted since. Its exit code is that of a failed container, if
// there is one. It returns nil if no container has exited.
func (s *PodStatus) LastExit() (last *ContainerExit) {
	for i := range s.ContainerStatuses {
		exit := s.ContainerStatuses[i].State.Terminated
		if exit == nil {
			exit = s.ContainerStatuses[i].LastState.Terminated
		}
		switch {
		case exit == nil:
		case last == nil:
			last = new(*exit)
		default:
			last.FinishedAt = Later(last.FinishedAt, exit.FinishedAt)
			if last.ExitCode == 0 {
				last.ExitCode = exit.ExitCode
			}
		}
	}
	return last
}

// Readiness returns the condition in which the kubelet reports whether the pod passes its probes.
// The Ready condition stands in if that one is missing or the pod has readiness gates, although the node controller also writes to it.
func (p *Pod) Readiness() Condition {
	if own := FindCondition(p.Status.Conditions, "ContainersReady"); own.Status != "" && len(p.Spec.ReadinessGates) == 0 {
		return own
	}
	return FindCondition(p.Status.Conditions, "Ready")
}

// BoundAt returns when the pod was bound to its node, or the zero Time.
func (s *PodStatus) BoundAt() Time {
	if scheduled := FindCondition(s.Conditions, "PodScheduled"); scheduled.Status == "True" && !scheduled.LastTransitionTime.IsZero() {
		return scheduled.LastTransitionTime
	}
	return s.StartTime
}

// MountedAt returns when the kubelet had everything that it needs to start the pod, or the zero Time if it doesn't yet.
// A pod with PVCs may have waited long for them, so the time at which it was bound says nothing about that.
func (p *Pod) MountedAt() Time {
	for i := range p.Spec.Volumes {
		if p.Spec.Volumes[i].ClaimName(p.Metadata.Name) == "" {
			continue
		}
		if sandbox := FindCondition(p.Status.Conditions, "PodReadyToStartContainers"); sandbox.Status == "True" && !sandbox.LastTransitionTime.IsZero() {
			return sandbox.LastTransitionTime
		}
		if p.Status.Phase == "Pending" {
			return Time{}
		}
	}
	return Later(p.Status.BoundAt(), p.Status.StartTime)
}

// DeletionRequested returns when the object's deletion was requested, or the zero Time.
// A pod's deletionTimestamp is later than that, because it is the end of the grace period.
func (m *Meta) DeletionRequested() Time {
	if m.DeletionTimestamp.IsZero() {
		return Time{}
	}
	return Time{m.DeletionTimestamp.Add(-Seconds(Or(m.DeletionGracePeriodSeconds, 0)))}
}
