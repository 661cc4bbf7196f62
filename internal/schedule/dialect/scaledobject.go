package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// ScaledObject is a KEDA ScaledObject. Only its cron triggers are simulated.
type ScaledObject struct {
	kube.Header
	Spec struct {
		ScaleTargetRef struct {
			Kind string `help:"The kind of workload to scale. Defaults to Deployment." enum:"Deployment StatefulSet"`
			Name string `from:"workloadName"`

			_ struct{} `unread:"apiVersion envSourceContainerName"`
		}
		MinReplicaCount  *int64 `help:"The minimum number of replicas. Defaults to 0."`
		MaxReplicaCount  *int64 `help:"The maximum number of replicas. Defaults to 100."`
		IdleReplicaCount *int64 `help:"The number of replicas while no trigger is active. It applies only if it is less than <minReplicaCount>."`
		CooldownPeriod   *int64 `help:"How many seconds KEDA waits after the last active trigger before scaling to zero or to <idleReplicaCount>. Defaults to 300."`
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

// Trigger is one of a ScaledObject's triggers.
type Trigger struct {
	Type     string `enum:"cron"`
	Metadata struct {
		Start, End      string `help:"The trigger is active from <start> to <end>. Each is five cron fields. Macros such as <@daily> aren't supported."`
		Timezone        string `from:"zone"`
		DesiredReplicas string `help:"The minimum replica count while this trigger is active, as a quoted number. The highest among the active triggers applies."`

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

var sampleScaledObject = kube.Sample{Name: "web", Help: "KEDA scaling on a schedule.", Body: `spec:
  scaleTargetRef: {name: web}
  triggers:
  - type: cron
    metadata: {start: 0 8 * * 1-5, end: 0 18 * * 1-5, timezone: Europe/London, desiredReplicas: "3"}
`}

// Replicas returns desiredReplicas, or 0 if it is not a number.
func (t *Trigger) Replicas() int {
	count, _ := strconv.ParseInt(t.Metadata.DesiredReplicas, 10, 32)
	return int(count)
}

// HasOtherTriggers reports whether there is a trigger other than cron, which could ask for more replicas.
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
		r.Problems.Invalid("spec.minReplicaCount", least, "must be less than or equal to `maxReplicaCount`")
	}
	for i := range spec.Triggers {
		if spec.Triggers[i].Type == "cron" {
			spec.Triggers[i].read(r, i)
		}
	}
	switch {
	case r.Problems.FirstError() != nil:
	case r.Timetables == nil:
		r.warn(problem.NotModeled, "spec.triggers", "ScaledObject %s isn't simulated, because it has no cron trigger. On a real cluster it can change the replica count of %s.",
			words.Code(s.Metadata.Name), words.Code(spec.ScaleTargetRef.Name))
	case s.HasOtherTriggers():
		r.warn(problem.NotModeled, "spec.triggers", "Only the cron triggers of ScaledObject %s are simulated. "+
			"Its other triggers may ask for more replicas, so %s is never scaled below the replica count in your YAML.",
			words.Code(s.Metadata.Name), words.Code(spec.ScaleTargetRef.Name))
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
	active.Description = fmt.Sprintf("KEDA keeps at least %s, starting %s and ending %s",
		words.Count(t.Replicas(), "replica"), start.Phrase().Clause(), end.Phrase().Clause())
	r.Timetables = append(r.Timetables, Timetable{Schedule: active, Path: path + "start", Index: index})
}
