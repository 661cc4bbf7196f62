package cluster

// workQueue holds the workloads that need a sync because they or their pods have changed.
type workQueue struct {
	ids     []int
	syncers []syncer
	wake    Alarm
}

type syncer struct {
	kind string
	sync func(*Workload)
}

func (q *workQueue) connect(c *Cluster) {
	q.syncers = nil
	ring := func(id int) {
		if w := c.Workloads[id]; w.wakeAt <= c.Now {
			w.wakeAt = Never
			c.Workload(w).Enqueue()
		}
	}
	q.wake = c.NewAlarm(WorkloadsWake, ring)
}

// OtherKinds matches every kind whose controller kubewhen doesn't know.
const OtherKinds = "*"

// Manage registers the function that reconciles workloads of a kind.
func (c *Cluster) Manage(kind string, sync func(*Workload)) {
	c.queue.syncers = append(c.queue.syncers, syncer{kind, sync})
}

func (c *Cluster) syncNext() bool {
	if len(c.queue.ids) == 0 || c.ManagerDown() {
		return false
	}
	w := c.Workloads[c.queue.ids[0]]
	c.queue.ids, w.queued = c.queue.ids[1:], false
	switch {
	case w.PausedUntil > c.Now:
		c.Workload(w).EnqueueAt(w.PausedUntil)
	case w.Deleted == Never:
		c.Workload(w).SyncNow()
	}
	return true
}

// Enqueue asks for a sync at this instant.
func (x WorkloadClient) Enqueue() {
	if !x.w.queued {
		x.w.queued = true
		x.c.queue.ids = append(x.c.queue.ids, x.w.ID)
	}
}

// EnqueueAt asks for a sync at a later time. Like a real work queue, it keeps only the earliest request.
func (x WorkloadClient) EnqueueAt(at Time) {
	if at > x.c.Now && at < x.w.wakeAt {
		x.w.wakeAt = at
		x.c.SetTimer(x.c.queue.wake, at, x.w.ID)
	}
}

// Queued reports whether the workload is waiting for a sync.
func (x WorkloadClient) Queued() bool { return x.w.queued }

// SyncNow syncs the workload immediately, bypassing the queue. An owner uses it when it needs to see the outcome.
func (x WorkloadClient) SyncNow() {
	w := x.w
	x.c.On.SyncStarted.tell(w)
	for _, s := range x.c.queue.syncers {
		if s.kind == w.Kind || s.kind == OtherKinds && w.Operated() {
			s.sync(w)
		}
	}
	x.c.On.SyncEnded.tell(w)
}
