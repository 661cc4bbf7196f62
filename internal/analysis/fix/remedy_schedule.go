package fix

import (
	"fmt"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// moving begins the groups of the remedies that move a schedule by whole hours.
const moving = "move "

func forLostRun(run *result.Run, s result.Schedule) (remedies []remedy) {
	for _, hours := range []int{1, -1, 2, -2, 3, -3} {
		if expression, ok := s.Times().Shifted(time.Duration(hours) * time.Hour); ok {
			remedies = append(remedies, remedy{group: moving + strconv.FormatBool(hours > 0), title: "Change the schedule to " + words.Code(expression), edit: func(d *draft) error {
				return d.rewrite(s.Item(), func(item *manifest.Item, file manifest.File) (string, error) {
					return edit.MendField(item, file, s.Path(), problem.Use(expression))
				})
			}})
		}
	}
	for d := range run.Diagnostics().Values() {
		isMove := d.Code.IsClockChange() && d.Path == s.Path() // The loop above has already tried moving this expression.
		if d.Object == s.ID() && d.Severity == problem.Warning && d.Fix != nil && !isMove {
			remedies = append(remedies, remedy{group: d.Code.String(), title: d.Fix.Title, edit: func(files *draft) error {
				return files.rewrite(s.Item(), func(_ *manifest.Item, file manifest.File) (string, error) { return edit.Correct(d.Diagnostic, file) })
			}})
		}
	}
	cronJob, ok := s.Item().Object.(*kube.CronJob)
	if !ok {
		return remedies
	}
	if run.MeetsClockChange(s) {
		remedies = append(remedies, changing(s.Item(), "zone", "Set `timeZone: UTC`, which has no DST changes", edit.Set("spec.timeZone", tree.Str("UTC"))))
	}
	var direct []remedy
	if cronJob.Spec.Suspend {
		direct = append(direct, changing(s.Item(), "suspend", "Resume the CronJob (`suspend: false`)", edit.Set("spec.suspend", tree.Boolean(false))))
	}
	if cronJob.Spec.StartingDeadlineSeconds != nil {
		direct = append(direct, changing(s.Item(), "deadline", "Remove `startingDeadlineSeconds` so that a late run still starts", edit.Remove("spec.startingDeadlineSeconds")))
	}
	if policy := cronJob.Spec.ConcurrencyPolicy; (policy == "Forbid" || policy == "Replace") && run.SkipsSlots(s) {
		direct = append(direct, remedy{title: "Let Jobs overlap (`concurrencyPolicy: Allow`)", objection: fmt.Sprintf(
			"%s says that two Jobs must never run at the same time. Make the Job shorter, or run it less often.", words.Code("concurrencyPolicy: "+policy))})
	}
	return append(direct, remedies...)
}
