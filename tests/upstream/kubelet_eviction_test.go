package upstream

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/record"
	statsapi "k8s.io/kubelet/pkg/apis/stats/v1alpha1"
	"k8s.io/kubernetes/pkg/kubelet/eviction"
	evictionapi "k8s.io/kubernetes/pkg/kubelet/eviction/api"
	"k8s.io/kubernetes/pkg/kubelet/lifecycle"
	"k8s.io/kubernetes/pkg/kubelet/server/stats"
	"k8s.io/utils/clock"
)

const (
	mebibyte  = 1 << 20
	threshold = 1 << 40 // This is high enough for any shortage to fit below it.
)

// shortMachine is the node that the real eviction manager sees. It stays below the eviction threshold until enough has been freed.
type shortMachine struct {
	stats.SummaryProvider
	lock    sync.Mutex
	short   int64
	pods    []*v1.Pod
	usage   map[string]uint64
	evicted []string
}

func (*shortMachine) HasDedicatedImageFs(context.Context) (bool, error)     { return false, nil }
func (*shortMachine) HasDedicatedContainerFs(context.Context) (bool, error) { return false, nil }
func (*shortMachine) DeleteUnusedImages(context.Context) error              { return nil }
func (*shortMachine) DeleteAllUnusedContainers(context.Context) error       { return nil }

func (m *shortMachine) Get(context.Context, bool) (*statsapi.Summary, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	now, available := metav1.Now(), new(uint64(threshold-m.short))
	summary := &statsapi.Summary{Node: statsapi.NodeStats{
		Memory: &statsapi.MemoryStats{Time: now, AvailableBytes: available, WorkingSetBytes: new(uint64)},
		Fs:     &statsapi.FsStats{Time: now, AvailableBytes: available, CapacityBytes: new(uint64(2 * threshold))},
	}}
	for _, pod := range m.pods {
		used := new(m.usage[pod.Name])
		memory := &statsapi.MemoryStats{WorkingSetBytes: used}
		summary.Pods = append(summary.Pods, statsapi.PodStats{
			PodRef: statsapi.PodReference{UID: string(pod.UID)}, Memory: memory,
			Containers: []statsapi.ContainerStats{{Name: "c", Memory: memory, Rootfs: &statsapi.FsStats{UsedBytes: used}, Logs: &statsapi.FsStats{UsedBytes: new(uint64)}}},
		})
	}
	return summary, nil
}

func (m *shortMachine) active() []*v1.Pod {
	m.lock.Lock()
	defer m.lock.Unlock()
	return slices.Clone(m.pods)
}

// The engine knows the size of the shortage but not the threshold, so the comparison removes this sentence.
var thresholdWords = regexp.MustCompile(`Threshold quantity: \S+, available: \S+\. `)

func (m *shortMachine) kill(pod *v1.Pod, _ bool, _ *int64, describe func(*v1.PodStatus)) error {
	m.lock.Lock()
	defer m.lock.Unlock()
	var status v1.PodStatus
	describe(&status)
	m.evicted = append(m.evicted, pod.Name+": "+strings.TrimSpace(thresholdWords.ReplaceAllString(status.Message, "")))
	m.short -= int64(m.usage[pod.Name])
	m.pods = slices.DeleteFunc(m.pods, func(other *v1.Pod) bool { return other == pod })
	return nil
}

var priorityClasses = map[string]int32{"low": -5, "": 0, "high": 1000, "highest": 1_000_000_000, "system-cluster-critical": 2_000_000_000}

// boundPod returns a scheduled pod with a random QoS class and a random priority class.
func (d *dice) boundPod(name, short string) (written object, real *v1.Pod) {
	requests, class := object{}, pick(d, "low", "", "", "", "high", "highest", "system-cluster-critical")
	d.maybe(70, requests, short, fmt.Sprint(pick(d, 64, 256, 1024), "Mi"))
	d.maybe(40, requests, "cpu", "10m")
	spec := object{"nodeName": "n", "priorityClassName": class, "containers": []object{{"name": "c", "image": "i", "resources": object{"requests": requests}}}}
	d.maybe(20, spec, "tolerations", []object{{"operator": "Exists", "effect": pick(d, "", "NoSchedule", "NoExecute")}})
	d.maybe(15, spec, "initContainers", []object{{"name": "init", "image": "i", "resources": object{"requests": object{short: "512Mi"}}}})
	written = manifest("v1", "Pod", "default", name, object{"spec": spec})
	real = typed[v1.Pod](written)
	real.UID, real.Spec.Priority = types.UID(name), new(priorityClasses[class])
	return written, real
}

func TestPressureAgreesWithTheRealKubelet(t *testing.T) {
	evictions, refusals := 0, 0
	eachScenario(t, func(t *testing.T, d *dice, _ int) {
		short, named, signal := "memory", "memory", evictionapi.SignalMemoryAvailable
		if d.chance(40) {
			short, named, signal = "ephemeral-storage", "disk", evictionapi.SignalNodeFsAvailable
		}
		machine := &shortMachine{short: int64(1+d.IntN(6000)) * mebibyte, usage: map[string]uint64{}}
		objects := []object{manifest("v1", "Node", "", "n", object{"status": object{"allocatable": object{"cpu": 8, "memory": "64Gi", "ephemeral-storage": "64Gi"}}})}
		for _, class := range []string{"low", "high", "highest"} {
			objects = append(objects, manifest("scheduling.k8s.io/v1", "PriorityClass", "", class, object{"value": priorityClasses[class]}))
		}
		for i := range 2 + d.IntN(9) {
			written, pod := d.boundPod(fmt.Sprint("p", i), short)
			used := 16*d.IntN(pick(d, 8, 40, 130)) + i // Adding i avoids ties, whose order the kubelet leaves undefined.
			written["metadata"].(object)["annotations"] = object{"kubewhen/usage": fmt.Sprint(short, "=", used, "Mi")}
			objects, machine.pods, machine.usage[pod.Name] = append(objects, written), append(machine.pods, pod), uint64(used)*mebibyte
		}
		actions := []action{{at: time.Minute, event: object{"pressure": "n", "resource": named, "short": fmt.Sprint(machine.short/mebibyte, "Mi")}}}

		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		config := eviction.Config{PressureTransitionPeriod: 5 * time.Minute, Thresholds: []evictionapi.Threshold{{
			Signal: signal, Operator: evictionapi.OpLessThan, Value: evictionapi.ThresholdValue{Quantity: resource.NewQuantity(threshold, resource.BinarySI)},
		}}}
		manager, door := eviction.NewManager(machine, config, machine.kill, machine, machine, &record.FakeRecorder{}, &v1.ObjectReference{}, clock.RealClock{}, false)
		manager.Start(ctx, machine, machine.active, func(*v1.Pod) bool { return true }, 10*time.Second)
		time.Sleep(4 * time.Minute)
		machine.lock.Lock()
		want := slices.Clone(machine.evicted)
		machine.lock.Unlock()
		evictions += len(want)

		// A pod that arrives later still sees the pressure condition, which outlasts the shortage.
		written, late := d.boundPod("late", short)
		actions = append(actions, action{at: 5 * time.Minute, event: object{"apply": written}})
		if verdict := door.Admit(ctx, &lifecycle.PodAdmitAttributes{Pod: late}); !verdict.Admit {
			want, refusals = append(want, "late: Pod was rejected: "+strings.TrimSpace(verdict.Message)), refusals+1
		}

		result, text := evaluate(t, objects, object{"start": epoch, "duration": "5m1s"}, actions)
		var got []string
		for _, e := range result.Events {
			if e.Reason == "Evicted" {
				got = append(got, e.Object[strings.LastIndex(e.Object, "/")+1:]+": "+e.Message)
			}
		}
		require.Equal(t, want, got, text)
	})
	t.Logf("%d evictions, %d refusals", evictions, refusals)
	require.Positive(t, min(evictions, refusals))
}
