package dialect

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ScaledObject is KEDA's. Only its cron triggers are followed.
type ScaledObject struct {
	kube.Header
	Spec struct {
		ScaleTargetRef struct {
			Kind string `help:"Default Deployment." enum:"Deployment StatefulSet"`
			Name string `from:"workloadName"`

			_ struct{} `unread:"apiVersion envSourceContainerName"`
		}
		MinReplicaCount  *int64 `help:"Default 0."`
		MaxReplicaCount  *int64 `help:"Default 100."`
		IdleReplicaCount *int64 `help:"The replicas while no trigger is active, if fewer than the minimum."`
		CooldownPeriod   *int64 `help:"Seconds from the last active trigger until it scales to zero, or to idle. Default 300."`
		Triggers         []Trigger
		Advanced         struct {
			HorizontalPodAutoscalerConfig struct {
				Behavior *kube.Behavior

				_ struct{} `unread:"name"`
			}

			_ struct{} `unread:"*"`
		}

		_ struct{} `unread:"pollingInterval initialCooldownPeriod fallback"`
	}

	_ struct{} `unread:"status"`
}

// Trigger is one reason to scale.
type Trigger struct {
	Type     string `enum:"cron"`
	Metadata struct {
		Start, End      string `help:"Five fields, and no macro."`
		Timezone        string `from:"zone"`
		DesiredReplicas string `help:"In quotes. It is a floor: the highest active trigger wins."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

var sampleScaledObject = kube.Sample{Name: "web", Help: "Replicas by the clock, with KEDA.", Body: `spec:
  scaleTargetRef: {name: web}
  triggers:
  - type: cron
    metadata: {start: 0 8 * * 1-5, end: 0 18 * * 1-5, timezone: Europe/London, desiredReplicas: "3"}
`}

// Replicas is 0 if it is not a number.
func (t *Trigger) Replicas() int {
	count, _ := strconv.ParseInt(t.Metadata.DesiredReplicas, 10, 32)
	return int(count)
}

// HasOtherTriggers reports whether something that is not known may ask for more.
func (s *ScaledObject) HasOtherTriggers() bool {
	return slices.ContainsFunc(s.Spec.Triggers, func(t Trigger) bool { return t.Type != "cron" })
}

// Read implements Scheduled.
func (s *ScaledObject) Read(r *Reading) {
	spec := &s.Spec
	if spec.ScaleTargetRef.Name == "" {
		r.Problems.Required("spec.scaleTargetRef.name", "")
	}
	for path, count := range map[string]*int64{"minReplicaCount": spec.MinReplicaCount, "maxReplicaCount": spec.MaxReplicaCount,
		"idleReplicaCount": spec.IdleReplicaCount, "cooldownPeriod": spec.CooldownPeriod} {
		r.Problems.NotNegative("spec."+path, count)
	}
	slices.SortStableFunc(r.Problems, func(a, b problem.Problem) int { return cmp.Compare(a.Path, b.Path) })
	if least := kube.Or(spec.MinReplicaCount, 0); least > kube.Or(spec.MaxReplicaCount, 100) {
		r.Problems.Invalid("spec.minReplicaCount", least, "must not be above maxReplicaCount")
	}
	for i := range spec.Triggers {
		if spec.Triggers[i].Type == "cron" {
			spec.Triggers[i].read(r, i)
		}
	}
	switch {
	case r.Problems.FirstError() != nil:
	case r.Timetables == nil:
		r.warn(problem.NotModeled, "spec.triggers", "The ScaledObject %s can change how many pods %s has. Only cron triggers are modeled, and it has none.",
			s.Metadata.Name, spec.ScaleTargetRef.Name)
	case s.HasOtherTriggers():
		r.warn(problem.NotModeled, "spec.triggers", "Only the cron triggers of %s are followed. Its others may ask for more, so %s is kept at no fewer replicas than the text gives it.",
			s.Metadata.Name, spec.ScaleTargetRef.Name)
	}
}

func (t *Trigger) read(r *Reading, index int) {
	path, m := tree.Index("spec.triggers", index)+".metadata.", &t.Metadata
	if m.Timezone == "" {
		r.Problems.Required(path+"timezone", "")
	}
	zone := r.zone(problem.Error, path+"timezone", m.Timezone, "")
	start, end := r.cron(path+"start", m.Start, schedule.ParseFields, zone), r.cron(path+"end", m.End, schedule.ParseFields, zone)
	if t.Replicas() <= 0 {
		r.Problems.Invalid(path+"desiredReplicas", m.DesiredReplicas, "no desiredReplicas specified")
	}
	if start == nil || end == nil {
		return
	}
	if m.Start == m.End {
		r.Problems.Invalid(path+"end", m.End, "start and end can not have exactly same time input")
		return
	}
	active := schedule.While(schedule.Merged(start, end), func(at time.Time) bool {
		nextStart, _ := start.Next(at)
		nextEnd, _ := end.Next(at)
		return !nextEnd.After(nextStart)
	})
	active.In, active.Cron, active.Explained = zone, start, append(start.Fields(), end.Fields()...)
	active.Description = start.Describe() + ", " + end.Phrase().Until() + ": at least " + words.Count(t.Replicas(), "replica")
	r.Timetables = append(r.Timetables, Timetable{Schedule: active, Path: path + "start", Index: index})
}
