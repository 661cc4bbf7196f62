package manifest

import "github.com/kubewhen/kubewhen/internal/kube"

// Taken is what the input's timestamps show about when it was taken from a cluster. Nothing in a dump states that time.
type Taken struct {
	// Newest is the latest time at which anything is known to have happened. The dump was taken at that time or later. It may be zero.
	Newest kube.Time
	// Heartbeats is set if a reachable node shows when it last posted its status. A kubelet does that every 5m, so the dump was taken soon after Newest.
	Heartbeats bool
}

// TakenAt reads the timestamps of the objects.
func TakenAt(items []*Item) (taken Taken) {
	for _, item := range items {
		for ; item != nil; item = item.Replaces {
			if item.taken == nil {
				item.taken = &Taken{}
				item.taken.read(item.Object)
			}
			taken.saw(item.taken.Newest)
			taken.Heartbeats = taken.Heartbeats || item.taken.Heartbeats
		}
	}
	return taken
}

func (t *Taken) read(object kube.Object) {
	meta := &object.Head().Metadata
	t.saw(meta.CreationTimestamp)
	if meta.DeletionGracePeriodSeconds != nil { // Without it, the deletionTimestamp may be in the dump's future.
		t.saw(meta.DeletionRequested())
	}
	switch object := object.(type) {
	case *kube.Node:
		t.sawConditions(object.Status.Conditions)
		t.saw(object.LeaseRenewed())
		for i := range object.Spec.Taints {
			t.saw(object.Spec.Taints[i].TimeAdded)
		}
		ready := kube.FindCondition(object.Status.Conditions, "Ready")
		t.Heartbeats = t.Heartbeats || ready.Status != "Unknown" && !kube.Or(ready.LastHeartbeatTime, kube.Time{}).IsZero()
	case *kube.Pod:
		t.sawConditions(object.Status.Conditions)
		t.saw(object.Status.StartTime)
		t.saw(object.Status.RunningSince())
		if exit := object.Status.LastExit(); exit != nil {
			t.saw(exit.FinishedAt)
		}
	case *kube.Deployment:
		t.sawConditions(object.Status.Conditions)
	case *kube.Job:
		t.sawConditions(object.Status.Conditions)
		t.saw(object.Status.StartTime)
	case *kube.CronJob:
		t.saw(object.Status.LastScheduleTime)
	case kube.Autoscaling:
		status := &object.V2().Status
		t.sawConditions(status.Conditions)
		t.saw(status.LastScaleTime)
	}
}

func (t *Taken) saw(at kube.Time) { t.Newest = kube.Later(t.Newest, at) }

func (t *Taken) sawConditions(conditions []kube.Condition) {
	for i := range conditions {
		t.saw(conditions[i].LastTransitionTime)
		t.saw(kube.Or(conditions[i].LastHeartbeatTime, kube.Time{}))
		t.saw(kube.Or(conditions[i].LastUpdateTime, kube.Time{}))
	}
}
