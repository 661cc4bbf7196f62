package upstream

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	scalefake "k8s.io/client-go/scale/fake"
	clienttesting "k8s.io/client-go/testing"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	_ "k8s.io/kubernetes/pkg/apis/autoscaling/install"
	"k8s.io/kubernetes/pkg/controller/podautoscaler"
	"k8s.io/kubernetes/pkg/controller/podautoscaler/metrics"
)

// metricsServer divides a CPU load evenly among the Ready pods, with no lag. It has no other metrics.
type metricsServer struct {
	metrics.MetricsClient
	*realWorkloads
	load int64 // This is negative until a load is set.
}

func (m *metricsServer) GetResourceMetric(_ context.Context, resource v1.ResourceName, _ string, _ labels.Selector, _ string) (metrics.PodMetricsInfo, time.Time, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.load < 0 || resource != v1.ResourceCPU {
		return nil, time.Time{}, errors.New("no metrics")
	}
	ready := slices.DeleteFunc(m.pods(), func(pod v1.Pod) bool { return !podutil.IsPodReady(&pod) || pod.DeletionTimestamp != nil })
	usage := metrics.PodMetricsInfo{}
	for _, pod := range ready {
		usage[pod.Name] = metrics.PodMetric{Timestamp: time.Now(), Value: m.load / int64(len(ready))}
	}
	return usage, time.Now(), nil
}

// scales serves a Deployment's scale subresource.
func (r *realWorkloads) scales() *scalefake.FakeScaleClient {
	client, resource := &scalefake.FakeScaleClient{}, appsv1.SchemeGroupVersion.WithResource("deployments")
	client.AddReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		r.lock.Lock()
		defer r.lock.Unlock()
		if update, writes := action.(clienttesting.UpdateAction); writes {
			_, err := r.patch(resource, "web", toJSON(object{"spec": object{"replicas": update.GetObject().(*autoscalingv1.Scale).Spec.Replicas}}))
			utilruntime.Must(err)
			r.seen.add("SuccessfulRescale", time.Since(r.start))
		}
		stored, err := r.Tracker().Get(resource, "default", "web")
		utilruntime.Must(err)
		d := stored.(*appsv1.Deployment)
		return true, &autoscalingv1.Scale{
			Spec: autoscalingv1.ScaleSpec{Replicas: *d.Spec.Replicas}, Status: autoscalingv1.ScaleStatus{Replicas: d.Status.Replicas, Selector: "app=web"},
		}, nil
	})
	return client
}

func (d *dice) scalingRules() object {
	rules := object{}
	d.maybe(60, rules, "stabilizationWindowSeconds", pick(d, 0, 20, 60, 125, 300))
	d.maybe(35, rules, "selectPolicy", pick(d, "Max", "Min", "Min", "Disabled"))
	d.maybe(25, rules, "tolerance", pick(d, "0", "0.03", "300m"))
	d.maybe(70, rules, "policies", some(d, 3, func() object {
		return with(object{"p": object{"periodSeconds": pick(d, 10, 15, 40, 60, 200)}}, "p",
			pick(d, object{"type": "Pods", "value": 1 + d.IntN(4)}, object{"type": "Percent", "value": pick(d, 10, 33, 50, 100, 300)}))["p"].(object)
	}))
	return rules
}

func (d *dice) autoscaler() object {
	least := 1 + d.IntN(4)
	spec := object{"scaleTargetRef": object{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "minReplicas": least, "maxReplicas": least + d.IntN(14)}
	d.maybe(85, spec, "metrics", some(d, 2, func() object {
		target := pick(d, object{"type": "Utilization", "averageUtilization": pick(d, 30, 50, 75, 150)}, object{"type": "AverageValue", "averageValue": "130m"})
		return object{"type": "Resource", "resource": object{"name": pick(d, "cpu", "cpu", "cpu", "cpu", "cpu", "memory"), "target": target}}
	}))
	behavior := object{}
	d.maybe(70, behavior, "scaleUp", d.scalingRules())
	d.maybe(70, behavior, "scaleDown", d.scalingRules())
	d.maybe(65, spec, "behavior", behavior)
	return manifest("autoscaling/v2", "HorizontalPodAutoscaler", "default", "web", object{"spec": spec})
}

func TestAutoscalersAgreeWithTheRealController(t *testing.T) {
	eachStory(t, []string{"a", "b"}, exactly, func(s plot) {
		server := &metricsServer{realWorkloads: s.realWorkloads, load: -1}
		s.launch = func(ctx context.Context, factory informers.SharedInformerFactory) []func() {
			// The extra microsecond mimics a real controller, whose sync loop always drifts slightly later.
			controller := podautoscaler.NewHorizontalController(ctx, s.CoreV1(), s.scales(), s.AutoscalingV2(), mapper, server,
				factory.Autoscaling().V2().HorizontalPodAutoscalers(), factory.Core().V1().Pods(), 15*time.Second+time.Microsecond, 5*time.Minute, 0.1,
				5*time.Minute, 30*time.Second)
			return append(s.controllers(ctx, factory), func() { controller.Run(ctx, 1) })
		}
		web := s.workload("Deployment", object{"replicas": 1 + s.IntN(6)})
		container := web["spec"].(object)["template"].(object)["spec"].(object)["containers"].([]object)[0]
		s.maybe(93, container, "resources", object{"requests": object{"cpu": pick(s.dice, "100m", "250m", "333m")}})
		autoscaler := s.autoscaler()
		s.on(s.length(10), object{"apply": autoscaler}, func() { s.store(autoscaler) })
		for _, at := range s.moments() {
			if load := int64(s.IntN(pick(s.dice, 300, 1500, 4000))); s.chance(85) {
				s.on(at, object{"load": "web", "cpu": fmt.Sprint(load, "m")}, func() { server.load = load })
			} else {
				s.patchAt(at, web, object{"replicas": s.IntN(16)})
			}
		}
	}, "SuccessfulRescale")
}
