package dialect

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// AppProject is an Argo CD AppProject. Only its sync windows are read.
type AppProject struct {
	kube.Header
	Spec struct {
		SyncWindows []SyncWindow

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// SyncWindow is a period in which syncs are allowed or blocked.
type SyncWindow struct {
	Kind                               string `help:"An active deny window blocks syncs. If there are any allow windows, syncs also need one of them to be active." enum:"allow deny"`
	Schedule                           string `help:"When the window opens, as five cron fields. Macros such as <@daily> aren't supported."`
	Duration                           string `help:"How long the window stays open, such as 8h. It is measured in wall clock time."`
	TimeZone                           string `help:"The schedule's time zone. Argo CD uses UTC if this is unset or unknown." from:"zone"`
	Applications, Namespaces, Clusters []string
	ManualSync                         bool `help:"Allows manual syncs even when this window blocks syncs."`

	_ struct{} `unread:"andOperator description syncOverrun"`
}

var sampleAppProject = kube.Sample{Name: "shop", Help: "Windows in which Argo CD is allowed to sync.",
	Body: "spec:\n  syncWindows:\n  - {kind: allow, schedule: 0 22 * * *, duration: 8h, applications: [\"*\"]}\n"}

// Read implements Scheduled.
func (p *AppProject) Read(r *Reading) {
	if len(p.Spec.SyncWindows) == 0 {
		r.note(problem.PassedOver, "kind", "AppProject %s is ignored because it has no `syncWindows`. Only sync windows are simulated.", words.Code(p.Metadata.Name))
	}
	for i := range p.Spec.SyncWindows {
		p.Spec.SyncWindows[i].read(r, i)
	}
}

func (w *SyncWindow) read(r *Reading, index int) {
	path := tree.Index("spec.syncWindows", index)
	r.Problems.OneOf(path+".kind", w.Kind, "allow", "deny")
	zone := r.zone(problem.Warning, path+".timeZone", w.TimeZone, " Argo CD uses UTC instead.")
	// Argo CD searches for scheduled times in UTC, after shifting the time by the time zone's current offset.
	walls, length := r.cron(path+".schedule", w.Schedule, schedule.ParseFields, time.UTC), r.length(path+".duration", w.Duration)
	if walls == nil || length == 0 {
		return
	}
	if _, fires := walls.Next(r.Start); !fires {
		r.warn(problem.NeverFires, path+".schedule", "Argo CD treats this window as always open, because its schedule never matches.")
	}
	scope := slices.Concat(w.Applications, w.Namespaces, w.Clusters)
	if len(scope) == 0 {
		r.warn(problem.WindowUnused, path, "This window has no effect, because it lists no `applications`, `namespaces` or `clusters`.")
	}
	effect := "Syncs are allowed"
	if w.Kind == "deny" {
		effect = "Syncs are blocked"
		if w.ManualSync {
			effect = "Automatic syncs are blocked"
		}
	}
	description := fmt.Sprintf("%s %s, starting %s", effect, schedule.Lasting(length), walls.Phrase().Clause())
	r.Timetables = append(r.Timetables, Timetable{Path: path + ".schedule", Index: index, Schedule: &schedule.Periods{
		Opens: schedule.OnTheWall(walls, zone), Closes: func(open time.Time) time.Time { return schedule.AddOnTheWall(open, length, zone) },
		In: zone, Description: description, Explained: walls.Fields(), Cron: walls,
	}})
}
