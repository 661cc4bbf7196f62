package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	restfake "k8s.io/client-go/rest/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/kubernetes/pkg/controller"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/engine/report"
)

var scenarioCount = flag.Int("scenarios", 200, "seeded scenarios for each real controller")

// eachScenario runs the comparison under virtual time, once for each seed.
func eachScenario(t *testing.T, compare func(t *testing.T, d *dice, seed int)) {
	quietScheduler(t)
	// After a conflict, the controller would sleep while holding a mutex. Virtual time can't advance while a goroutine waits for a mutex.
	controller.UpdateTaintBackoff = wait.Backoff{Steps: 20}
	zone, size := time.Local, watch.DefaultChanSize
	time.Local, watch.DefaultChanSize = time.UTC, 2000
	t.Cleanup(func() { time.Local, watch.DefaultChanSize = zone, size })
	for seed := range *scenarioCount {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { compare(t, newDice(seed), seed) })
		})
	}
}

// controlPlane is an in-memory API server, and a controller manager that can be stopped and started.
type controlPlane struct {
	*fake.Clientset
	launch func(ctx context.Context, factory informers.SharedInformerFactory) []func()
	stop   func() // nil while the controllers are down

	lock    sync.Mutex
	version int
}

func newControlPlane() *controlPlane {
	c := &controlPlane{Clientset: fake.NewSimpleClientset()} //nolint:staticcheck // field management is slow, and not needed
	c.PrependReactor("*", "events", func(clienttesting.Action) (bool, runtime.Object, error) { return true, &v1.Event{}, nil })
	return c
}

// react adds a reactor that runs under the lock, because the API server serializes its writes.
func (c *controlPlane) react(verb, resource string, reactor clienttesting.ReactionFunc) {
	c.PrependReactor(verb, resource, func(action clienttesting.Action) (bool, runtime.Object, error) {
		c.lock.Lock()
		defer c.lock.Unlock()
		return reactor(action)
	})
}

func (c *controlPlane) nextVersion() string {
	c.version++
	return strconv.Itoa(c.version)
}

func (c *controlPlane) start() {
	ctx, cancel := context.WithCancel(context.Background())
	factory := informers.NewSharedInformerFactory(c, 0)
	controllers := c.launch(ctx, factory)
	factory.Start(ctx.Done())
	synctest.Wait()
	var running sync.WaitGroup
	for _, run := range controllers {
		running.Go(run)
	}
	synctest.Wait()
	c.stop = func() {
		cancel()
		running.Wait()
		factory.Shutdown()
		c.stop = nil
	}
}

// action is one event that is applied to both the engine and the real controllers.
type action struct {
	at    time.Duration
	event object // nil if the engine needs no Scenario event for this action
	do    func()
}

func (c *controlPlane) outage(at, length time.Duration) []action {
	return []action{
		{at, object{"outage": "controller-manager", "for": length.String()}, func() { c.stop() }},
		{at + length, nil, c.start},
	}
}

// play performs the actions, which are in time order, and stops the controllers at the end.
func (c *controlPlane) play(start time.Time, actions []action, duration time.Duration) {
	for _, a := range actions {
		time.Sleep(time.Until(start.Add(a.at)))
		a.do()
		synctest.Wait()
	}
	time.Sleep(time.Until(start.Add(duration)))
	synctest.Wait()
	if c.stop != nil {
		c.stop()
	}
}

// evaluate runs the same scenario in the engine. It also returns the generated YAML, for use in failure messages.
func evaluate(t *testing.T, objects []object, spec object, actions []action) (*report.Report, string) {
	events := []object{}
	for _, a := range actions {
		if a.event != nil {
			a.event["at"] = a.at.String()
			events = append(events, a.event)
		}
	}
	spec["events"] = events
	var text strings.Builder
	for _, o := range append(objects, object{"apiVersion": "kubewhen/v1", "kind": "Scenario", "spec": spec}) {
		fmt.Fprintf(&text, "---\n%s\n", toJSON(o))
	}
	result := engine.Evaluate(text.String(), engine.Options{Firings: 400})
	for _, d := range result.Diagnostics { // A command may name a pod that has already been evicted.
		require.True(t, d.Severity != "error" || strings.Contains(d.Message, "not found at that moment"), "%v\n%s", d, &text)
	}
	return result, text.String()
}

// CoreV1 returns a client whose REST client rejects every request in memory. The node controller sends its events through that REST client.
func (c *controlPlane) CoreV1() corev1client.CoreV1Interface { return eventless{c.Clientset.CoreV1()} }

type eventless struct{ corev1client.CoreV1Interface }

func (eventless) RESTClient() rest.Interface {
	return &restfake.RESTClient{
		NegotiatedSerializer: scheme.Codecs.WithoutConversion(), GroupVersion: v1.SchemeGroupVersion,
		Client: restfake.CreateHTTPClient(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusForbidden, Body: io.NopCloser(strings.NewReader(""))}, nil
		}),
	}
}

var nodeResource = v1.SchemeGroupVersion.WithResource("nodes")

// writeNode changes a node. The caller holds the lock.
func (c *controlPlane) writeNode(name string, edit func(*v1.Node) error) (*v1.Node, error) {
	stored, err := c.Tracker().Get(nodeResource, "", name)
	utilruntime.Must(err)
	node := stored.(*v1.Node)
	if err := edit(node); err != nil {
		return nil, err
	}
	node.ResourceVersion = c.nextVersion()
	return node, c.Tracker().Update(nodeResource, node, "")
}

// guardNodes adds the status subresource and write conflicts. Without them, the controller's workers would undo each other's taints.
func (c *controlPlane) guardNodes(tainted func(*v1.Node)) {
	c.react("update", "nodes", func(action clienttesting.Action) (bool, runtime.Object, error) {
		sent := action.(clienttesting.UpdateAction).GetObject().(*v1.Node)
		node, err := c.writeNode(sent.Name, func(node *v1.Node) error {
			node.Status = sent.Status
			return nil
		})
		return true, node, err
	})
	c.react("patch", "nodes", func(action clienttesting.Action) (bool, runtime.Object, error) {
		patch := action.(clienttesting.PatchAction)
		node, err := c.writeNode(patch.GetName(), func(node *v1.Node) error {
			merged, err := strategicpatch.StrategicMergePatch(toJSON(node), patch.GetPatch(), node)
			utilruntime.Must(err)
			var patched v1.Node
			utilruntime.Must(json.Unmarshal(merged, &patched))
			if patched.ResourceVersion != node.ResourceVersion {
				return apierrors.NewConflict(nodeResource.GroupResource(), node.Name, errors.New("the object has been modified"))
			}
			if lifecycleTainted(&patched) && !lifecycleTainted(node) {
				tainted(node)
			}
			node.Labels, node.Spec = patched.Labels, patched.Spec
			return nil
		})
		return true, node, err
	})
}

func lifecycleTainted(node *v1.Node) bool {
	for _, t := range node.Spec.Taints {
		if t.Effect == v1.TaintEffectNoExecute && strings.HasPrefix(t.Key, "node.kubernetes.io/") {
			return true
		}
	}
	return false
}
