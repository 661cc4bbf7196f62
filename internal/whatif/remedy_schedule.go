package whatif

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/problem"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/tree"
)

func forLostRun(run *sim.Run, s *sim.Schedule) (remedies []remedy) {
	for _, hours := range []int{1, -1, 2, -2, 3, -3} {
		if expression, ok := shifted(s, hours); ok {
			remedies = append(remedies, remedy{"move " + strconv.FormatBool(hours > 0), "Move it to " + expression, NoRunLost,
				func(editor manifest.File) (string, error) {
					return s.Item.Mend(editor, s.Path, problem.Use(expression))
				}})
		}
	}
	cronJob, ok := s.Item.Object.(*kube.CronJob)
	if !ok {
		return remedies
	}
	if meetsClockChange(run, s) {
		return append(remedies, changing(s.Item, "zone", "Keep the times, but in UTC, which has no clock changes", NoRunLost, manifest.Set("spec.timeZone", tree.Str("UTC"))))
	}
	var direct []remedy
	if cronJob.Spec.Suspend {
		direct = append(direct, changing(s.Item, "suspend", "Resume it", NoRunLost, manifest.Set("spec.suspend", tree.Boolean(false))))
	}
	if cronJob.Spec.StartingDeadlineSeconds != nil {
		direct = append(direct, changing(s.Item, "deadline", "Remove startingDeadlineSeconds, so that a late slot still runs", NoRunLost, manifest.Remove("spec.startingDeadlineSeconds")))
	}
	if policy := cronJob.Spec.ConcurrencyPolicy; policy == "Forbid" || policy == "Replace" {
		direct = append(direct, changing(s.Item, "policy", "Let Jobs overlap (concurrencyPolicy: Allow)", NoRunLost, manifest.Set("spec.concurrencyPolicy", tree.Str("Allow"))))
	}
	return append(direct, remedies...)
}

// shifted moves a schedule that has one fixed hour, within its day.
func shifted(s *sim.Schedule, hours int) (string, bool) {
	if s.Cron != nil {
		return s.Cron.Shifted(time.Duration(hours) * time.Hour)
	}
	inner, isCron := strings.CutPrefix(strings.TrimSuffix(s.Expression, ")"), "cron(")
	fields := strings.Fields(inner)
	if !isCron || len(fields) < 6 {
		return "", false
	}
	field := &fields[len(fields)-5]
	hour, err := strconv.Atoi(*field)
	*field = strconv.Itoa(hour + hours)
	return "cron(" + strings.Join(fields, " ") + ")", err == nil && hour+hours >= 0 && hour+hours < 24
}
