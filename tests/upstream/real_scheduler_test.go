package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	policylisters "k8s.io/client-go/listers/policy/v1"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/events"
	featuregatetesting "k8s.io/component-base/featuregate/testing"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/core"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
	podregistry "k8s.io/kubernetes/pkg/registry/core/pod"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	configscheme "k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	configvalidation "k8s.io/kubernetes/pkg/scheduler/apis/config/validation"
	"k8s.io/kubernetes/pkg/scheduler/backend/cache"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/defaultpreemption"
	"k8s.io/kubernetes/pkg/scheduler/framework/preemption"
	"k8s.io/utils/ptr"
)

// quietScheduler sets the gates that the comparison needs, and silences upstream's logs.
func quietScheduler(t testing.TB) {
	featuregatetesting.SetFeatureGateDuringTest(t, utilfeature.DefaultFeatureGate, "TaintTolerationComparisonOperators", true)
	featuregatetesting.SetFeatureGateDuringTest(t, utilfeature.DefaultFeatureGate, "SchedulerAsyncPreemption", false)
	klog.SetLogger(logr.Discard())
	utilruntime.ErrorHandlers = nil
}

func toJSON(o any) []byte {
	text, err := json.Marshal(o)
	utilruntime.Must(err)
	return text
}

// typed reads an object into upstream's type, with the API server's defaults for core kinds.
func typed[T any, P interface {
	*T
	runtime.Object
}](o any) P {
	result := P(new(T))
	utilruntime.Must(json.Unmarshal(toJSON(o), result))
	legacyscheme.Scheme.Default(result)
	return result
}

// created passes a pod through the API server's create strategy, and then restores its status.
func created(written *v1.Pod) (*v1.Pod, error) {
	var internal core.Pod
	utilruntime.Must(legacyscheme.Scheme.Convert(written.DeepCopy(), &internal, nil))
	podregistry.Strategy.PrepareForCreate(context.Background(), &internal)
	if faults := podregistry.Strategy.Validate(context.Background(), &internal); len(faults) > 0 {
		return nil, faults.ToAggregate()
	}
	pod := &v1.Pod{}
	utilruntime.Must(legacyscheme.Scheme.Convert(&internal, pod, nil))
	pod.Status = written.Status
	// A quantity such as 2.7Gi becomes a plain value only after serialization. Without that, upstream's sums would change it in place.
	wire, err := pod.Marshal()
	utilruntime.Must(err)
	pod.Reset()
	return pod, pod.Unmarshal(wire)
}

// realScheduler is kube-scheduler, with a cache and informer stores that the test fills directly.
type realScheduler struct {
	*scheduler.Scheduler
	ctx       context.Context
	stop      context.CancelFunc
	informers informers.SharedInformerFactory
	snapshot  *cache.Snapshot
	budgets   budgetList

	deleted, displaced []string // the pods that the current attempt deleted or displaced
}

// budgetList lists PDBs in a fixed order. A real lister's order is random, which affects the result when PDBs overlap.
type budgetList struct {
	policylisters.PodDisruptionBudgetLister
	items []*policyv1.PodDisruptionBudget
}

func (l *budgetList) List(labels.Selector) ([]*policyv1.PodDisruptionBudget, error) {
	return l.items, nil
}

// newRealScheduler takes a KubeSchedulerConfiguration or nil. It returns an error if kube-scheduler would fail to start.
func newRealScheduler(configuration object, parallelism int32) (*realScheduler, error) {
	r := &realScheduler{snapshot: cache.NewEmptySnapshot()}
	options := []scheduler.Option{
		scheduler.WithNodeInfoSnapshot(r.snapshot), scheduler.WithParallelism(parallelism), scheduler.WithPercentageOfNodesToScore(ptr.To[int32](100)),
	}
	if configuration != nil {
		decoded, _, err := configscheme.Codecs.UniversalDecoder().Decode(toJSON(configuration), nil, nil)
		if err != nil {
			return nil, err
		}
		settings := decoded.(*config.KubeSchedulerConfiguration)
		if faults := configvalidation.ValidateKubeSchedulerConfiguration(settings); faults != nil {
			return nil, faults
		}
		options = append(options, scheduler.WithProfiles(settings.Profiles...))
	}
	client := &fake.Clientset{}
	client.AddReactor("patch", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		r.displaced = append(r.displaced, action.GetNamespace()+"/"+action.(clienttesting.PatchAction).GetName())
		return true, &v1.Pod{}, nil
	})
	r.informers = informers.NewSharedInformerFactory(client, 0)
	r.ctx, r.stop = context.WithCancel(context.Background())
	var err error
	r.Scheduler, err = scheduler.New(r.ctx, client, r.informers, nil, func(string) events.EventRecorderLogger { return &events.FakeRecorder{} }, options...)
	if err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

func (r *realScheduler) close() {
	r.stop()
	for _, profile := range r.Profiles {
		utilruntime.Must(profile.Close())
	}
}

// preemptor returns the profile's preemption plugin, set to record its deletions, or nil.
func (r *realScheduler) preemptor(profile framework.Framework) *defaultpreemption.DefaultPreemption {
	for _, plugin := range profile.PreEnqueuePlugins() {
		if p, ok := plugin.(*defaultpreemption.DefaultPreemption); ok {
			p.Evaluator.PdbLister = &r.budgets
			p.Executor.PreemptPod = func(_ context.Context, _ preemption.Candidate, _ preemption.ExecutorPreemptor, victim *v1.Pod, _ string) (bool, error) {
				r.deleted = append(r.deleted, podName(victim))
				return false, nil
			}
			return p
		}
	}
	return nil
}

func podName(pod *v1.Pod) string { return pod.Namespace + "/" + pod.Name }

// answer is everything that the test compares for one scheduling attempt.
type answer struct {
	Rejected   map[string]rejection
	Scores     map[string][]points
	Totals     map[string]int64
	Best       []string
	Message    string
	Nominated  string
	Victims    []string
	Displaced  []string
	Candidates map[string]candidate
	Tied       []string // the candidates that are as good as the nominated one
}

type rejection struct{ Plugin, Reason string }

type points struct {
	Plugin        string
	Raw, Weighted int64
}

type candidate struct {
	Victims    []string
	Violations int
}

func newAnswer() answer {
	return answer{Rejected: map[string]rejection{}, Scores: map[string][]points{}, Totals: map[string]int64{}, Candidates: map[string]candidate{}}
}

// sortedReasons sorts a list of reasons, because upstream lists extended resources in map order.
func sortedReasons(text string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(text, ", ")), ", ")
}

// attempt tries to schedule a pod. If upstream chooses the node for preemption at random, attempt repeats until it chooses favorite or patience runs out.
func (r *realScheduler) attempt(t testing.TB, pod *v1.Pod, favorite string) answer {
	profile, state, result := r.Profiles[pod.Spec.SchedulerName], framework.NewCycleState(), newAnswer()
	require.NoError(t, r.Cache.UpdateSnapshot(klog.Background(), r.snapshot))
	// Upstream's count of the nodes that have an image is stale on each node until that node next reports.
	for _, node := range r.nodes(t) {
		r.Cache.UpdateNode(klog.Background(), node.Node(), node.Node())
	}
	// A fresh snapshot recounts the pods that use each PVC. The incremental count subtracts a pod twice if its node is removed first.
	*r.snapshot = *cache.NewEmptySnapshot()
	require.NoError(t, r.Cache.UpdateSnapshot(klog.Background(), r.snapshot))
	info, err := framework.NewPodInfo(pod)
	require.NoError(t, err)
	chosen, err := r.SchedulePod(r.ctx, profile, state, &framework.QueuedPodInfo{PodInfo: info})
	var unfit *framework.FitError
	switch {
	case errors.Is(err, scheduler.ErrNoNodesAvailable):
		result.Message = err.Error()
	case errors.As(err, &unfit):
		for _, node := range r.nodes(t) {
			result.reject(node.Node().Name, unfit.Diagnosis.NodeToStatus.Get(node.Node().Name))
		}
		r.afterFailure(t, profile, state, unfit, favorite, &result)
	default:
		require.NoError(t, err)
		r.filterAndScore(t, profile, pod, &result)
		if _, feasible := result.Totals[pod.Status.NominatedNodeName]; feasible || chosen.SuggestedHost == pod.Status.NominatedNodeName {
			result.Best = []string{chosen.SuggestedHost}
		}
		require.Contains(t, result.Best, chosen.SuggestedHost, "the scheduler's own choice")
	}
	return result
}

func (r *realScheduler) nodes(t testing.TB) []fwk.NodeInfo {
	nodes, err := r.snapshot.NodeInfos().List()
	require.NoError(t, err)
	return nodes
}

func (a *answer) reject(node string, status *fwk.Status) {
	plugin := status.Plugin()
	if strings.HasPrefix(status.Message(), "node(s) didn't satisfy plugin(s)") {
		plugin = "NodeAffinity"
	}
	a.Rejected[node] = rejection{plugin, sortedReasons(status.Message())}
}

const notNamed = "node(s) didn't satisfy plugin(s) [NodeAffinity]"

// filterAndScore repeats a successful attempt step by step, since SchedulePod returns only the winner.
func (r *realScheduler) filterAndScore(t testing.TB, profile framework.Framework, pod *v1.Pod, result *answer) {
	state := framework.NewCycleState()
	named, status, _ := profile.RunPreFilterPlugins(r.ctx, state, pod)
	require.NoError(t, status.AsError())
	// Upstream reports why the pre-filter excluded a node only when an attempt fails.
	// That reason also names the plugin that filtered out the nominated node.
	blamed := sets.New("NodeAffinity")
	if node, err := r.snapshot.Get(pod.Status.NominatedNodeName); err == nil {
		if status := profile.RunFilterPluginsWithNominatedPods(r.ctx, state, pod, node); !status.IsSuccess() {
			blamed.Insert(status.Plugin())
		}
	}
	var feasible []fwk.NodeInfo
	for _, node := range r.nodes(t) {
		name, status := node.Node().Name, profile.RunFilterPluginsWithNominatedPods(r.ctx, state, pod, node)
		switch cut := !named.AllNodes() && !named.NodeNames.Has(name); {
		case cut && name != pod.Status.NominatedNodeName:
			result.reject(name, fwk.NewStatus(fwk.UnschedulableAndUnresolvable, fmt.Sprint("node(s) didn't satisfy plugin(s) ", sets.List(blamed))))
		case !status.IsSuccess():
			result.reject(name, status)
		case !cut:
			feasible = append(feasible, node)
		}
	}
	require.NoError(t, profile.RunPreScorePlugins(r.ctx, state, pod, feasible).AsError())
	scores, status := profile.RunScorePlugins(r.ctx, state, pod, feasible)
	require.NoError(t, status.AsError())
	top := int64(-1)
	for i, node := range scores {
		name := feasible[i].Node().Name
		raw, status := profile.RunRawScorePlugins(r.ctx, state, pod, feasible[i])
		require.NoError(t, status.AsError())
		for j, score := range node.Scores {
			result.Scores[name] = append(result.Scores[name], points{score.Name, raw[j].Score, score.Score})
		}
		result.Totals[name] = node.TotalScore
		if node.TotalScore > top {
			top, result.Best = node.TotalScore, nil
		}
		if node.TotalScore == top {
			result.Best = append(result.Best, name)
		}
	}
	slices.Sort(result.Best)
}

// patience limits how often a random choice is repeated. The chance of missing a tied node is below 1 in 10¹⁵.
const patience = 2000

func (r *realScheduler) afterFailure(t testing.TB, profile framework.Framework, state fwk.CycleState, unfit *framework.FitError, favorite string, result *answer) {
	result.Message = unfit.Error()
	if !profile.HasPostFilterPlugins() {
		return
	}
	pod, plugin := unfit.Pod, r.preemptor(profile)
	for range patience {
		r.deleted, r.displaced, result.Nominated = nil, nil, pod.Status.NominatedNodeName
		outcome, status := profile.RunPostFilterPlugins(r.ctx, state, pod, unfit.Diagnosis.NodeToStatus)
		if outcome != nil && outcome.Mode() == fwk.ModeOverride {
			result.Nominated = outcome.NominatedNodeName
		}
		unfit.Diagnosis.PostFilterMsg = status.Message()
		result.Message, result.Victims, result.Displaced = unfit.Error(), r.deleted, slices.Sorted(slices.Values(r.displaced))
		if !status.IsSuccess() {
			return
		}
		if result.Nominated == favorite {
			break
		}
	}
	nodes, err := unfit.Diagnosis.NodeToStatus.NodesForStatusCode(r.snapshot.NodeInfos(), fwk.Unschedulable)
	require.NoError(t, err)
	candidates, _, err := plugin.Evaluator.DryRunPreemption(r.ctx, state, pod, nodes, r.budgets.items, 0, int32(len(nodes)))
	require.NoError(t, err)
	winner := candidates[slices.IndexFunc(candidates, func(c preemption.Candidate) bool { return c.Name() == result.Nominated })]
	for _, c := range candidates {
		entry := candidate{Violations: int(c.Victims().NumPDBViolations)}
		for _, victim := range c.Victims().Pods {
			entry.Victims = append(entry.Victims, podName(victim))
		}
		result.Candidates[c.Name()] = entry
		// Between two equal candidates, map order favors the first one 7 times out of 8.
		for range 20 {
			if plugin.Evaluator.SelectCandidate(r.ctx, []preemption.Candidate{c, winner}).Name() == c.Name() {
				result.Tied = append(result.Tied, c.Name())
				break
			}
		}
	}
	slices.Sort(result.Tied)
}
