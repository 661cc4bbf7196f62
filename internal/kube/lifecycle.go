package kube

import (
	"cmp"
	"strconv"
	"time"
)

// Probe has the fields that decide when a probe first passes, given a container that answers at once.
type Probe struct {
	InitialDelaySeconds            int64 `help:"Counted from the container's start. Default 0."`
	PeriodSeconds                  int64 `help:"Default 10."`
	SuccessThreshold               int64 `help:"Passes in a row that are needed. Default 1."`
	Exec, HTTPGet, TCPSocket, GRPC *Present

	_ struct{} `unread:"timeoutSeconds failureThreshold terminationGracePeriodSeconds"`
}

// Lifecycle has a container's hooks.
type Lifecycle struct {
	PreStop *Hook `help:"Runs before SIGTERM, out of the grace period. A sleep in it delays the pod's exit."`

	_ struct{} `unread:"postStart stopSignal"`
}

// Hook is read for how long it sleeps.
type Hook struct {
	Sleep *struct{ Seconds int64 }
	Exec  *struct{ Command Pauses }

	_ struct{} `unread:"httpGet tcpSocket"`
}

// Startup is what a pod's spec says of the time from its sandbox to Ready.
type Startup struct {
	Running, Ready time.Duration // until its main containers start, and until it is Ready; Forever if it never is
	Probed         bool
	UntimedInit    bool // an init container does something other than sleep, and is given no time
}

// Startup runs the init containers in turn. A sidecar holds the next only until it has started, but must be ready too.
func (s *PodSpec) Startup() (t Startup) {
	begin := func(c *Container) (started time.Duration) {
		started, ready := c.probeTimes()
		t.Ready, t.Probed = max(t.Ready, sum(t.Running, ready)), t.Probed || c.StartupProbe != nil || c.ReadinessProbe != nil
		return started
	}
	for i := range s.InitContainers {
		switch sleep, timed := s.InitContainers[i].SleepTime(); {
		case s.InitContainers[i].IsSidecar():
			t.Running = sum(t.Running, begin(&s.InitContainers[i]))
		case sleep < 0:
			t.Running = Forever
		default:
			t.Running, t.UntimedInit = sum(t.Running, sleep), t.UntimedInit || !timed
		}
	}
	for i := range s.Containers {
		begin(&s.Containers[i])
	}
	return t
}

// sum is Forever beyond the longest duration.
func sum(a, b time.Duration) time.Duration {
	if a > Longest || b > Longest || a+b > Longest {
		return Forever
	}
	return a + b
}

// probeTimes are typical, counted from the container's start. The kubelet tries readiness as soon as the container
// has started; a startup probe has to wait for its ticker.
func (c *Container) probeTimes() (started, ready time.Duration) {
	var at int64
	if probe := c.StartupProbe; probe != nil {
		at = max(probe.period(), probe.firstTick(0))
	}
	started = Seconds(at)
	if probe := c.ReadinessProbe; probe != nil {
		at = probe.firstTick(at) + max(0, probe.SuccessThreshold-1)*probe.period()
	}
	return started, Seconds(at)
}

func (p *Probe) period() int64 {
	const usual = 10
	return cmp.Or(p.PeriodSeconds, usual)
}

// firstTick is the first one outside the delay, of a ticker that starts at that second.
func (p *Probe) firstTick(from int64) int64 {
	return from + (max(0, p.InitialDelaySeconds-from)+p.period()-1)/p.period()*p.period()
}

// PreStop is the longest sleep of any container's preStop hook.
func (s *PodSpec) PreStop() (longest time.Duration) {
	for _, containers := range [...][]Container{s.InitContainers, s.Containers} {
		for i := range containers {
			switch hooks := containers[i].Lifecycle; {
			case hooks == nil || hooks.PreStop == nil:
			case hooks.PreStop.Sleep != nil:
				longest = max(longest, Seconds(hooks.PreStop.Sleep.Seconds))
			case hooks.PreStop.Exec != nil:
				longest = max(longest, hooks.PreStop.Exec.Command.Total)
			}
		}
	}
	return longest
}

// Duration reads an annotation that was checked on loading. A word such as never is Forever.
func (a Annotations) Duration(key string) (d time.Duration, stated bool) {
	text, stated := a[key]
	if !stated {
		return 0, false
	}
	d, err := ParseDuration(text)
	if err != nil {
		return Forever, true
	}
	return d, true
}

// ExitCode is how the containers end when they end by themselves.
func (a Annotations) ExitCode() int {
	if code, err := strconv.Atoi(a[AnnotationExitCode]); err == nil {
		return code
	}
	if a[AnnotationOutcome] == "Failed" {
		return 1
	}
	return 0
}
