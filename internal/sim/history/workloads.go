package history

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// ReplicaChange is a new count of a workload's pods that are ready on a live node.
type ReplicaChange struct {
	At             Time
	Workload, Live int
	Fell           bool // A drop is recorded even if the count recovers in the same instant.
}

// Refusal is a period in which the API server rejects a workload's new pods or Jobs.
type Refusal struct {
	reason.Refusal
	Workload int
	From, To Time
}

// CronVersion is a CronJob's spec from one moment on.
type CronVersion struct {
	From     Time
	Object   *kube.CronJob
	Schedule *schedule.Cron
	Anchor   time.Time // what @every counts from
}

// Slot is a scheduled time at which the CronJob controller created a Job, or was prevented from creating one.
type Slot struct {
	At      Time
	Job     int
	HeldBy  string // the Job that blocked this run
	Refusal string // the API server's error, if it rejected the Job
	Missed  int64  // the scheduled times that the controller counted since the last run, including this one
}
