package drain

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// putOff sets aside the pods that Karpenter doesn't evict at first. It never evicts a pod that tolerates its taint.
func (c *Controller) putOff(d *cluster.Drain) {
	in, state := c.cluster, &c.drains[d.ID]
	state.later, state.toEvict = slices.DeleteFunc(state.toEvict, func(id int) bool {
		return in.Matcher.First(in.Pods[id].Shape.Spec.Tolerations, &platform.DisruptedTaint) >= 0
	}), nil
	for _, id := range state.later {
		if until := control.ProtectedUntil(in.Pods[id]); until > in.Now {
			in.SetTimer(c.alarm, until, d.ID)
		}
	}
	c.release(d)
}

// release hands over the pods whose turn has come, and reports whether there are any. A protected pod waits until its protection ends,
// and a critical pod waits until the ordinary pods have gone. Neither waits once the drain is forced.
func (c *Controller) release(d *cluster.Drain) bool {
	in, state := c.cluster, &c.drains[d.ID]
	if len(state.later) == 0 {
		return false
	}
	isOrdinary := func(id int) bool {
		return in.Pods[id].Gone == cluster.Never && !platform.IsCritical(in.Pods[id].Shape.Spec)
	}
	ordinaryLeft, before := slices.ContainsFunc(slices.Concat(state.later, state.toEvict, state.toWait), isOrdinary), len(state.toEvict)
	state.later = slices.DeleteFunc(state.later, func(id int) bool {
		if d.Turn().Forced == nil && (control.ProtectedUntil(in.Pods[id]) > in.Now || ordinaryLeft && !isOrdinary(id)) {
			return false
		}
		state.toEvict = append(state.toEvict, id)
		return true
	})
	return len(state.toEvict) > before
}
