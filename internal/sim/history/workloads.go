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
	Fell           bool // a fall is kept even if it is made up in the same instant
}

// Refusal is a time in which the API server does not let a workload create its pods, or its Jobs.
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

// Slot is one that the controller acted on, or was kept from.
type Slot struct {
	At      Time
	Job     int
	HeldBy  string // the Job that was in its way
	Refusal string // by the API server
	Missed  int64  // how many the controller counted since its last, this one included
}
