package upstream

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/runtime"
	cliprinters "k8s.io/cli-runtime/pkg/printers"
	resourcehelper "k8s.io/component-helpers/resource"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	"github.com/kubewhen/kubewhen/internal/input/load"
	inputs "github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/input/printed"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// These tests print random objects with kubectl's own code and read them back. They compare each result with the same object read as JSON.

const describedSeeds, tableSeeds = 60, 150

// eachPrintedSeed runs a check under a fake clock, because kubectl prints ages.
func eachPrintedSeed(t *testing.T, seeds int, check func(t *testing.T, p *printable)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)))
		for seed := 0; seed < seeds && !t.Failed(); seed++ {
			check(t, newPrintable(seed))
			if t.Failed() {
				t.Log("seed", seed)
			}
		}
	})
}

// readBack loads kubectl's output, which must have no errors, no commands and no lines that are skipped.
func readBack(t *testing.T, text string) *inputs.Input {
	in := load.NewLoader().Load(inputs.File{Name: "printed", Text: text})
	for _, d := range in.Diagnostics {
		require.False(t, d.Severity == problem.Error || d.Code == problem.UnknownField || d.Code == problem.NotRead && d.Source.Form == inputs.Prose,
			"line %d: %s\n%s", d.Place().Line, d.Message, text)
	}
	require.Empty(t, in.Script, text)
	return in
}

func readAsJSON(t *testing.T, o runtime.Object) kube.Object {
	data, err := json.Marshal(o)
	require.NoError(t, err)
	root, _ := tree.ParseJSON(string(data))
	entry := inputs.ReadObject(root, "", inputs.Inherited{})
	require.Nil(t, entry.Problems.FirstError(), string(data))
	return entry.Object
}

// leaves has each modeled value of an object by its path, and leaves out the paths that match the pattern.
func leaves(o kube.Object, omitted *regexp.Regexp) map[string]string {
	all := map[string]string{}
	var visit func(path string, n *tree.Node)
	visit = func(path string, n *tree.Node) {
		children := slices.Clone(n.Children)
		switch n.Key {
		case "tolerations", "taints", "topologySpreadConstraints": // kubectl sorts these.
			slices.SortStableFunc(children, func(a, b *tree.Node) int {
				return strings.Compare(a.Value("key")+a.Value("topologyKey")+a.Value("effect"), b.Value("key")+b.Value("topologyKey")+b.Value("effect"))
			})
		case "volumes": // Only the name of any other volume is modeled.
			children = slices.DeleteFunc(children, func(volume *tree.Node) bool { return len(volume.Children) == 1 })
		case "command", "args": // kubectl prints one line for each line of each argument.
			all[path] = strings.Join(strings.Fields(strings.Trim(strings.ReplaceAll(n.JSON(), `","`, " "), `["]`)), " ")
			return
		}
		if n.Kind != tree.List && len(children) == 0 && !omitted.MatchString(path) && n.Text != "Equal" &&
			(n.Kind != tree.Map || !slices.Contains([]string{"annotations", "labels", "parameters", "resources", "metadata"}, n.Key)) {
			all[path] = n.JSON()
		}
		for i, child := range children {
			if n.Kind == tree.List {
				visit(tree.Index(path, i), child)
			} else {
				visit(path+"."+child.Key, child)
			}
		}
	}
	visit(o.Head().Kind, schema.Encode(o))
	return all
}

func requireSameLeaves(t *testing.T, want, got map[string]string, text string) {
	var differences []string
	for _, path := range slices.Sorted(maps.Keys(want)) {
		if want[path] != got[path] {
			differences = append(differences, fmt.Sprintf("%s is %s, and was read as %s", path, want[path], got[path]))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(got)) {
		if want[path] == "" {
			differences = append(differences, fmt.Sprintf("%s is not set, and was read as %s", path, got[path]))
		}
	}
	if differences != nil {
		assert.Fail(t, strings.Join(differences, "\n"), text)
	}
}

// notDescribed matches the modeled fields that kubectl describe doesn't print. Every other field must be read back.
var notDescribed = regexp.MustCompile(strings.Join([]string{
	`\.metadata\.uid$`, `kubewhen/(zone-shown|lease-renewed)$`,
	`^(Pod|ReplicaSet|DaemonSet|Job|CronJob|PodDisruptionBudget|Persistent\w+|\w+Class)\.metadata\.creationTimestamp`,
	`^(PodDisruptionBudget|\w+Class)\.metadata\.labels`, `^PodDisruptionBudget\.metadata\.annotations`,
	`\.spec\.(schedulerName|preemptionPolicy|restartPolicy|terminationGracePeriodSeconds)$`, `\.(minDomains|nodeAffinityPolicy|nodeTaintsPolicy)$`,
	`^(Pod|Job)\.status\.conditions\[\d+\]\.lastTransitionTime`,
	`^Deployment\.spec\.(progressDeadlineSeconds|revisionHistoryLimit)`, `^(ReplicaSet|StatefulSet|DaemonSet)\.spec\.minReadySeconds`,
	`^DaemonSet\.spec\.updateStrategy`, `^Job\.spec\.(podReplacementPolicy|manualSelector)`, `\.volumeClaimTemplates\[\d+\]\.spec\.volumeMode`,
	`\.volumeClaimTemplate\.spec\.(accessModes|resources)`, // kubectl prints these only for a bound PVC.
}, "|"))

var unboundNotDescribed = regexp.MustCompile(notDescribed.String() + `|\.spec\.(accessModes|resources)`)

// eventsOf returns events like those that the object's state implies, and others that span lines.
func (p *printable) eventsOf(o runtime.Object) []object {
	event := func(reason, message, at string) object {
		return object{"type": "Warning", "reason": reason, "message": message, "firstTimestamp": at, "lastTimestamp": at, "source": object{"component": "kubelet"}}
	}
	events := []object{event("Unhealthy", "Readiness probe failed: \nexit 1"+p.freeText(), ago(2*time.Second))}
	if _, isLast := o.(*schedulingv1.PriorityClass); isLast || p.chance(50) { // Nothing marks the end of the last message in a paste.
		events = append(events, event("Synced", "Done", ago(time.Second)))
	}
	if pod, isPod := o.(*v1.Pod); isPod && pod.DeletionTimestamp != nil {
		events = append(events, event("Killing", "Stopping container", pod.DeletionTimestamp.Add(-time.Minute).Format(time.RFC3339)))
	}
	return events
}

func TestDescriptionsAreReadAsKubectlPrintsThem(t *testing.T) {
	compared := map[string]int{}
	eachPrintedSeed(t, describedSeeds, func(t *testing.T, p *printable) {
		var subjects []runtime.Object
		var descriptions []string
		for _, generate := range []func() object{
			p.pod, p.pod, p.pod, p.liveNode, p.deployment, p.replicaSet, p.statefulSet, p.daemonSet, p.job, p.cronJob, p.budget, p.claim, p.volume, p.storageClass, p.priorityClass,
		} {
			subject := served(t, generate())
			kubectl := realKubectl{subject, map[string]any{"events": object{"items": p.eventsOf(subject)}, "leases": object{"spec": object{"renewTime": time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")}}}}
			subjects, descriptions = append(subjects, subject), append(descriptions, kubectl.describe(t))
		}
		whole := strings.Join(descriptions, "\n\n")
		converted := load.InYAML(inputs.File{Name: "printed", Text: whole})
		require.NotContains(t, strings.Split(converted, "kind: Event\n")[0], canary)
		for _, in := range []*inputs.Input{readBack(t, whole), readBack(t, converted)} {
			assert.Len(t, in.Items, len(subjects))
			for i, subject := range subjects {
				want, omitted := readAsJSON(t, subject), notDescribed
				if claim, isClaim := want.(*kube.Claim); isClaim && claim.Spec.VolumeName == "" {
					omitted = unboundNotDescribed
				}
				got := in.Find(want.Head().ID())
				require.NotNil(t, got, descriptions[i])
				read := leaves(got.Object, omitted)
				delete(read, got.Kind+".metadata.annotations."+kube.AnnotationConverted)
				requireSameLeaves(t, leaves(want, omitted), read, descriptions[i])
				compared[got.Kind] += len(read)
			}
		}
	})
	t.Log("values compared:", compared)
}

func TestADescribedNodeHasTheRequestsThatKubectlAddsUp(t *testing.T) {
	eachPrintedSeed(t, describedSeeds, func(t *testing.T, p *printable) {
		node := served(t, p.liveNode()).(*v1.Node)
		var pods []*v1.Pod
		total := v1.ResourceList{}
		for range p.IntN(6) {
			pod := served(t, p.pod()).(*v1.Pod)
			pod.Spec.NodeName, pod.Status = node.Name, v1.PodStatus{Phase: v1.PodRunning}
			pods = append(pods, pod)
			for name, amount := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}) {
				amount.Add(total[name])
				total[name] = amount
			}
		}
		text := (&realKubectl{node, map[string]any{"pods": object{"items": pods}}}).describe(t)
		in, read := readBack(t, text), map[string]int64{}
		for _, pod := range pods {
			row := in.Find(kube.ID("Pod", pod.Namespace, pod.Name))
			require.NotNil(t, row, text)
			want, got := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}), row.Object.(*kube.Pod).Spec.Containers[0].Resources.Requests
			assert.Equal(t, []int64{want.Cpu().MilliValue(), want.Memory().Value()}, []int64{got[kube.CPU].Milli, got[kube.Memory].Value}, text)
		}
		for _, it := range in.Items {
			if pod, isPod := it.Object.(*kube.Pod); isPod {
				assert.Equal(t, node.Name, pod.Spec.NodeName)
				for name, amount := range pod.Spec.Containers[0].Resources.Requests {
					read[name] += amount.Milli
				}
			}
		}
		for name, amount := range total {
			assert.Equal(t, amount.MilliValue(), read[string(name)], "%s in\n%s", name, text)
		}
	})
}

// eachTable prints objects with a random choice of -o wide, -A, --show-labels, -L and --no-headers, and passes on each object with what was read for it.
func eachTable(t *testing.T, generate func(*printable) object, check func(t *testing.T, want runtime.Object, got *inputs.Item, options cliprinters.PrintOptions, text string)) {
	eachPrintedSeed(t, tableSeeds, func(t *testing.T, p *printable) {
		objects := some(p.dice, 8, func() runtime.Object { return served(t, generate(p)) })
		_, isNode := objects[0].(*v1.Node)
		options := cliprinters.PrintOptions{Wide: p.chance(70), WithNamespace: !isNode && p.chance(50), ShowLabels: p.chance(40), NoHeaders: p.chance(20)}
		if isNode && !options.NoHeaders && p.chance(50) {
			options.ColumnLabels = pick(p.dice, []string{zone}, []string{"disk", zone, "rack"})
		}
		text := realTable(t, objects, options)
		in := readBack(t, text)
		for _, o := range objects {
			head := readAsJSON(t, o).Head()
			if !options.WithNamespace && !isNode {
				head.Metadata.Namespace = "default"
			}
			got := in.Find(head.ID())
			if got != nil && options.ShowLabels {
				shown := maps.Clone(got.Object.Head().Metadata.Labels)
				delete(shown, printed.OwnerLabel)
				assert.Equal(t, fmt.Sprint(head.Metadata.Labels), fmt.Sprint(shown), text)
			}
			check(t, o, got, options, head.ID()+" in\n"+text)
		}
	})
}

func TestTablesOfPodsAreReadAsKubectlPrintsThem(t *testing.T) {
	eachTable(t, (*printable).pod, func(t *testing.T, o runtime.Object, item *inputs.Item, options cliprinters.PrintOptions, text string) {
		want := o.(*v1.Pod)
		if !options.Wide && want.Spec.NodeName != "" {
			assert.Nil(t, item, text)
			return
		}
		require.NotNil(t, item, text)
		got := item.Object.(*kube.Pod)
		assert.Equal(t, want.Spec.NodeName, got.Spec.NodeName, text)
		assert.Equal(t, string(want.Status.Phase), got.Status.Phase, text)
		assert.Equal(t, want.DeletionTimestamp == nil, got.Metadata.DeletionTimestamp.IsZero(), text)
		assert.Equal(t, readAsJSON(t, o).(*kube.Pod).Status.Restarts(), got.Status.Restarts(), text)
		if options.Wide {
			assert.Equal(t, want.Status.NominatedNodeName, got.Status.NominatedNodeName, text)
		}
		if want.Status.Phase == v1.PodRunning && want.DeletionTimestamp == nil {
			assert.Equal(t, podutil.IsPodReady(want), kube.FindCondition(got.Status.Conditions, "Ready").Status != "False", text)
		}
		if obstacle := readAsJSON(t, o).(*kube.Pod).Status.Obstacle(); obstacle != "" && want.Status.Phase == v1.PodPending {
			assert.Equal(t, obstacle, got.Status.Obstacle(), text)
		}
		owner := kube.Or(got.Metadata.Controller(), kube.Owner{})
		switch {
		case want.OwnerReferences == nil:
			assert.Empty(t, owner.Kind, text)
		case want.Spec.NodeName != "" || want.OwnerReferences[0].Kind != "StatefulSet":
			name := want.OwnerReferences[0].Name
			if want.OwnerReferences[0].Kind != "StatefulSet" {
				name = name[:min(len(name), printed.LongestBase)]
			}
			assert.Equal(t, want.OwnerReferences[0].Kind+"/"+name, owner.Kind+"/"+owner.Name, text)
		}
	})
}

func TestTablesOfNodesAreReadAsKubectlPrintsThem(t *testing.T) {
	eachTable(t, (*printable).liveNode, func(t *testing.T, o runtime.Object, item *inputs.Item, options cliprinters.PrintOptions, text string) {
		require.NotNil(t, item, text)
		want, got := readAsJSON(t, o).(*kube.Node), item.Object.(*kube.Node)
		assert.Equal(t, want.Spec.Unschedulable, got.Spec.Unschedulable, text)
		assert.Equal(t, want.Status.NodeInfo.KubeletVersion, got.Status.NodeInfo.KubeletVersion, text)
		assert.Equal(t, kube.FindCondition(want.Status.Conditions, "Ready").Status == "True", got.Status.Conditions == nil, text)
		for _, role := range []string{"node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/worker"} {
			assert.Equal(t, slices.Contains(kube.Keys(want.Metadata.Labels), role), slices.Contains(kube.Keys(got.Metadata.Labels), role), text)
		}
		if options.ColumnLabels != nil {
			assert.Equal(t, want.Metadata.Labels[zone], got.Metadata.Labels[zone], text)
		}
	})
}

// sameColumns compares the fields whose paths end in one of the names.
func sameColumns(names ...string) func(*testing.T, runtime.Object, *inputs.Item, cliprinters.PrintOptions, string) {
	columns := func(o kube.Object) map[string]string {
		all := leaves(o, notDescribed)
		maps.DeleteFunc(all, func(path, _ string) bool { return !slices.Contains(names, path[strings.LastIndexByte(path, '.')+1:]) })
		return all
	}
	return func(t *testing.T, o runtime.Object, item *inputs.Item, _ cliprinters.PrintOptions, text string) {
		require.NotNil(t, item, text)
		requireSameLeaves(t, columns(readAsJSON(t, o)), columns(item.Object), text)
	}
}

func TestTablesOfCronJobsAreReadAsKubectlPrintsThem(t *testing.T) {
	eachTable(t, (*printable).cronJob, sameColumns("schedule", "timeZone", "suspend"))
}

func TestTablesOfPDBsAreReadAsKubectlPrintsThem(t *testing.T) {
	eachTable(t, (*printable).budget, sameColumns("minAvailable", "maxUnavailable", "disruptionsAllowed"))
}
