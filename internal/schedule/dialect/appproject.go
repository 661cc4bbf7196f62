package dialect

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// AppProject is Argo CD's. Only its sync windows are read.
type AppProject struct {
	kube.Header
	Spec struct {
		SyncWindows []SyncWindow

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// SyncWindow is a time in which syncs are allowed, or blocked.
type SyncWindow struct {
	Kind                               string `help:"An open deny blocks. If there are allows, one of them must be open." enum:"allow deny"`
	Schedule                           string `help:"Five fields, and no macro."`
	Duration                           string `help:"Such as 8h. It counts on the wall clock."`
	TimeZone                           string `help:"UTC if it is unset, or unknown." from:"zone"`
	Applications, Namespaces, Clusters []string
	ManualSync                         bool `help:"A sync by hand is let through."`

	_ struct{} `unread:"andOperator description syncOverrun"`
}

var sampleAppProject = kube.Sample{Name: "shop", Help: "When Argo CD may sync.",
	Body: "spec:\n  syncWindows:\n  - {kind: allow, schedule: 0 22 * * *, duration: 8h, applications: [\"*\"]}\n"}

// Read implements Scheduled.
func (p *AppProject) Read(r *Reading) {
	if len(p.Spec.SyncWindows) == 0 {
		r.note(problem.PassedOver, "kind", "The AppProject %s has no syncWindows, which are all that is read of it.", p.Metadata.Name)
	}
	for i := range p.Spec.SyncWindows {
		p.Spec.SyncWindows[i].read(r, i)
	}
}

func (w *SyncWindow) read(r *Reading, index int) {
	path := tree.Index("spec.syncWindows", index)
	r.Problems.OneOf(path+".kind", w.Kind, "allow", "deny")
	zone := r.zone(problem.Warning, path+".timeZone", w.TimeZone, ", so Argo CD takes UTC")
	// Argo CD looks for slots on a clock that it has moved by the zone's present offset.
	walls, length := r.cron(path+".schedule", w.Schedule, schedule.ParseFields, time.UTC), r.length(path+".duration", w.Duration)
	if walls == nil || length == 0 {
		return
	}
	if _, fires := walls.Next(r.Start); !fires {
		r.warn(problem.NeverFires, path+".schedule", "This schedule never fires, which Argo CD takes for a window that is always open.")
	}
	scope := slices.Concat(w.Applications, w.Namespaces, w.Clusters)
	if len(scope) == 0 {
		r.warn(problem.WindowUnused, path, "This window names no applications, namespaces or clusters, so it applies to nothing.")
	}
	effect := ": syncs are allowed"
	if w.Kind == "deny" {
		effect = ": syncs are blocked"
		if w.ManualSync {
			effect += ", but for those by hand"
		}
	}
	r.Timetables = append(r.Timetables, Timetable{Path: path + ".schedule", Index: index, Schedule: &schedule.Periods{
		Opens: schedule.OnTheWall(walls, zone), Closes: func(open time.Time) time.Time { return schedule.AddOnTheWall(open, length, zone) },
		In: zone, Description: walls.Describe() + schedule.Lasting(length) + effect, Explained: walls.Fields(), Cron: walls,
	}})
}
