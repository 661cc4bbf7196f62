package placement

import (
	"fmt"
	"testing"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// crowd binds 30 pods to each node. Each pod has its own Shape and labels, as pods from a dump do.
func crowd(b *testing.B, nodes int) (*world, []*Pod) {
	w := newWorld(b)
	for i := range nodes {
		w.node(fmt.Sprint(kube.LabelZone, ": z", i%3))
	}
	spec := read[kube.PodSpec](b, "{"+asks("cpu: 130m, memory: 200Mi")+"}")
	var pods []*Pod
	for i := range 30 * nodes {
		labels := kube.Labels{"app": fmt.Sprint("a", i/20), "name": fmt.Sprint(i), "team": "shop"}
		pods = append(pods, w.bind(i%nodes, w.podOf("old", NewShape("default", labels, spec, nil, nil))))
	}
	return w, pods
}

func BenchmarkLoadADumpOf5000Pods(b *testing.B) {
	w, pods := crowd(b, 167)
	for b.Loop() {
		c := NewCluster()
		for id, h := range w.hosts {
			c.Apply(Change{Op: SetNode, NodeID: id, Node: h.Node})
		}
		for i, pod := range pods {
			shape := NewShape("default", pod.Shape.Labels, pod.Shape.Spec, nil, nil)
			c.Apply(Change{Op: Bind, NodeID: i % w.nodes, Pod: &Pod{ID: i, Shape: shape}})
		}
	}
}

func BenchmarkIndex5000Pods(b *testing.B) {
	w, _ := crowd(b, 167)
	for b.Loop() {
		w.peers = nil
		w.currentPeers()
	}
}

func BenchmarkFork5000PodsAndPlaceOne(b *testing.B) {
	w, _ := crowd(b, 167)
	pod := w.pod("new", "app: a1", asks("cpu: 10m")+", "+spreadOver(kube.LabelZone, scheduleAnyway, "a1"))
	for b.Loop() {
		fork := w.Fork()
		fork.Apply(Change{Op: Bind, Pod: pod, NodeID: fork.Schedule(pod, nil).NodeID})
	}
}

func BenchmarkAttemptAmong150000Pods(b *testing.B) {
	w, _ := crowd(b, 5000)
	for _, c := range [][2]string{
		{"fits", asks("cpu: 10m")},
		{"spread", asks("cpu: 10m") + ", " + spreadOver(kube.LabelZone, doNotSchedule, "a1") + ", " + term("podAntiAffinity", kube.LabelHostname, "a1")},
		{"fails", asks("cpu: 1")},
		{"preempts", "priority: 1, " + asks("cpu: 1")},
		{"preempts-with-spread", "priority: 1, " + asks("cpu: 1") + ", " + spreadOver(kube.LabelZone, doNotSchedule, "a1")},
	} {
		pod := w.pod("new", "app: a1", c[1])
		w.Schedule(pod, nil)
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				w.Schedule(pod, nil)
			}
		})
	}
}
