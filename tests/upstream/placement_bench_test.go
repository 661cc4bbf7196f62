package upstream

import (
	"encoding/json"
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	loading "github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

// BenchmarkPlacement times the engine and the real scheduler on the same input, excluding parsing. The engine runs its whole simulation.
// The real scheduler runs only its algorithm and its cache, with its usual 16 workers and no queue, binding or API server.
func BenchmarkPlacement(b *testing.B) {
	quietScheduler(b)
	for _, size := range []struct{ nodes, pods int }{{500, 2000}, {5000, 500}} {
		for _, workload := range []fixture.Load{fixture.Plain, fixture.Unique, fixture.Replicas, fixture.Spread, fixture.Volumes} {
			text, name := fixture.Placement(workload, size.nodes, size.pods), fmt.Sprintf("%s/%d-nodes/", workload, size.nodes)
			var real meter
			b.Run(name+"real", func(b *testing.B) {
				for b.Loop() {
					placeWithRealScheduler(b, text, &real)
				}
				real.report(b)
			})
			b.Run(name+"engine", func(b *testing.B) {
				input := load.NewLoader().Load(loading.File{Name: "input", Text: text})
				var own meter
				runtime.GC()
				for b.Loop() {
					var run *result.Run
					own.time(size.pods, func() { run = result.Finish(sim.New(input, sim.Options{Now: epoch})) })
					require.Equal(b, size.pods, run.Attempts().Len())
					for attempt := range run.Attempts().Values() {
						if attempt.NodeID < 0 {
							b.Fatal(attempt.Message)
						}
					}
				}
				own.report(b)
				if real.pods > 0 {
					b.ReportMetric(own.rate(own.wall)/real.rate(real.wall), "times-real")
				}
			})
		}
	}
}

// meter records CPU time as well as wall time, because other work on the machine affects CPU time less.
type meter struct {
	pods      int
	wall, cpu time.Duration
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (m *meter) time(pods int, work func()) {
	wall, cpu := time.Now(), cpuTime()
	work()
	m.pods, m.wall, m.cpu = m.pods+pods, m.wall+time.Since(wall), m.cpu+cpuTime()-cpu
}

func (m *meter) rate(spent time.Duration) float64 { return float64(m.pods) / spent.Seconds() }

func (m *meter) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(m.rate(m.wall), "pods/s")
	b.ReportMetric(m.rate(m.cpu), "pods/cpu-s")
}

func placeWithRealScheduler(b *testing.B, text string, m *meter) {
	r, err := newRealScheduler(nil, 16)
	require.NoError(b, err)
	defer r.close()
	var list struct{ Items []object }
	require.NoError(b, json.Unmarshal([]byte(text), &list))
	var pods []*v1.Pod
	for _, item := range list.Items {
		switch item["kind"] {
		case "Node":
			r.Cache.AddNode(klog.Background(), typed[v1.Node](item))
		case "PersistentVolumeClaim":
			require.NoError(b, r.informers.Core().V1().PersistentVolumeClaims().Informer().GetStore().Add(typed[v1.PersistentVolumeClaim](item)))
		case "PersistentVolume":
			require.NoError(b, r.informers.Core().V1().PersistentVolumes().Informer().GetStore().Add(typed[v1.PersistentVolume](item)))
		case "Pod":
			pods = append(pods, typed[v1.Pod](item))
		default:
			pods = append(pods, replicasOf(b, r, typed[appsv1.ReplicaSet](item))...)
		}
	}
	for i, pod := range pods {
		pod.UID = types.UID(pod.Name)
		pods[i], err = created(pod)
		require.NoError(b, err)
	}
	m.time(len(pods), func() {
		for _, pod := range pods {
			require.NoError(b, r.Cache.UpdateSnapshot(klog.Background(), r.snapshot))
			info, err := framework.NewPodInfo(pod)
			require.NoError(b, err)
			chosen, err := r.SchedulePod(r.ctx, r.Profiles[v1.DefaultSchedulerName], framework.NewCycleState(), &framework.QueuedPodInfo{PodInfo: info})
			require.NoError(b, err)
			pod.Spec.NodeName = chosen.SuggestedHost
			require.NoError(b, r.Cache.AssumePod(klog.Background(), pod))
		}
	})
}

// replicasOf creates a Deployment's pods, as its controllers would. The caller decodes the Deployment as a ReplicaSet.
func replicasOf(b *testing.B, r *realScheduler, set *appsv1.ReplicaSet) []*v1.Pod {
	set.UID = types.UID(set.Name)
	require.NoError(b, r.informers.Apps().V1().ReplicaSets().Informer().GetStore().Add(set))
	var pods []*v1.Pod
	for i := range *set.Spec.Replicas {
		pod := typed[v1.Pod](set.Spec.Template)
		pod.Name, pod.Namespace = fmt.Sprint(set.Name, "-", i), set.Namespace
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("ReplicaSet"))}
		pods = append(pods, pod)
	}
	return pods
}
