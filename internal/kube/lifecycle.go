package kube

import (
	"cmp"
	"strconv"
	"time"
)

// Probe has the fields that determine when a probe first passes, assuming that the container responds immediately.
type Probe struct {
	InitialDelaySeconds            int64 `help:"How many seconds after the container starts the probe can first run. Defaults to 0."`
	PeriodSeconds                  int64 `help:"How many seconds pass between probes. Defaults to 10."`
	SuccessThreshold               int64 `help:"How many times in a row the probe must pass. Defaults to 1."`
	Exec, HTTPGet, TCPSocket, GRPC *Present

	_ struct{} `unread:"timeoutSeconds failureThreshold terminationGracePeriodSeconds"`
}

// Lifecycle has a container's hooks.
type Lifecycle struct {
	PreStop *Hook `help:"Runs before SIGTERM and counts against the grace period. A sleep in this hook delays the pod's shutdown."`

	_ struct{} `unread:"postStart stopSignal"`
}

// Hook is a lifecycle hook. Only the time that it sleeps is used.
type Hook struct {
	Sleep *struct{ Seconds int64 }
	Exec  *struct{ Command Pauses }

	_ struct{} `unread:"httpGet tcpSocket"`
}

// Startup is the time from sandbox creation to Ready, as estimated from a pod's spec.
type Startup struct {
	Running, Ready time.Duration // These are the times until the main containers start and until the pod is Ready, or Forever.
	Probed         bool
	UntimedInit    bool // An init container does something other than sleep, and is assumed to take no time.
}

// Startup estimates the pod's startup time. Init containers run in order. A sidecar delays the next container only until the sidecar has started,
// but the pod isn't Ready until the sidecar is.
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

// sum adds two durations, and returns Forever if the result exceeds Longest.
func sum(a, b time.Duration) time.Duration {
	if a > Longest || b > Longest || a+b > Longest {
		return Forever
	}
	return a + b
}

// probeTimes returns typical times for the probes to pass, counted from the container's start. The kubelet runs the readiness probe as soon as the
// container has started, but a startup probe waits for its first tick.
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

// firstTick returns the first tick after the initial delay, for a ticker that starts at the given second.
func (p *Probe) firstTick(from int64) int64 {
	return from + (max(0, p.InitialDelaySeconds-from)+p.period()-1)/p.period()*p.period()
}

// PreStop returns the longest sleep in any container's preStop hook.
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

// Duration parses an annotation that was validated on loading. It returns Forever for a word such as "never".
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

// ExitCode returns the code that the containers exit with when they finish on their own.
func (a Annotations) ExitCode() int {
	if code, err := strconv.Atoi(a[AnnotationExitCode]); err == nil {
		return code
	}
	if a[AnnotationOutcome] == "Failed" {
		return 1
	}
	return 0
}
