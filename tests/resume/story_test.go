package resume

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const storyLength = 900 // seconds

var storyStart = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

// story is a random cluster and what happens to it. Its workloads are applied by events, so that every timestamp in a dump of it is a real one.
type story struct {
	*rand.Rand
	objects []string
	events  []event
	nodes   int
}

type event struct {
	at     int
	action string
}

func pick[T any](s *story, choices ...T) T { return choices[s.IntN(len(choices))] }

// maybe returns the text once in that many times.
func (s *story) maybe(times int, format string, args ...any) string {
	if s.IntN(times) > 0 {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func (s *story) at(at int, format string, args ...any) {
	s.events = append(s.events, event{at, fmt.Sprintf(format, args...)})
}

func (s *story) run(at int, format string, args ...any) {
	s.at(at, "run: 'kubectl "+format+"'", args...)
}

func (s *story) sometime() int { return 40 + s.IntN(400) }

func newStory(seed uint64) *story {
	s := &story{Rand: rand.New(rand.NewPCG(seed, 0))}
	s.nodes = 3 + s.IntN(4)
	zones := 1 + s.IntN(3)
	for i := range s.nodes {
		s.objects = append(s.objects, fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: n%d, labels: {topology.kubernetes.io/zone: z%d}}, `+
			`status: {allocatable: {cpu: %dm, memory: 16Gi, ephemeral-storage: 10Gi, pods: "110"}}}`, i, i%zones, 2000+370*i))
	}
	s.objects = append(s.objects,
		`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: ebs.csi.aws.com, volumeBindingMode: WaitForFirstConsumer}`,
		`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}`)
	if s.IntN(4) == 0 {
		s.objects = append(s.objects, fmt.Sprintf(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: "%d"}}}`, 2+s.IntN(4)))
	}
	for i := range 1 + s.IntN(3) {
		pick(s, s.deployment, s.deployment, s.statefulSet, s.daemonSet, s.job, s.job, s.cronJob, s.autoscaled)(fmt.Sprint("w", i))
	}
	for n := 1; n < s.nodes; n++ { // The first node stays up.
		if s.IntN(2) == 0 {
			s.trouble(fmt.Sprint("n", n))
		}
	}
	return s
}

// scenario returns the events after a time as a Scenario that starts then and lasts until another.
func (s *story) scenario(from, to int) string {
	var events []string
	for _, e := range s.events {
		if e.at > from || from == 0 {
			events = append(events, fmt.Sprintf("\n    {at: %ds, %s}", e.at-from, e.action))
		}
	}
	return fmt.Sprintf("\n---\napiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  start: %s\n  duration: %ds\n  pack: true\n  events: [%s]\n",
		storyStart.Add(time.Duration(from)*time.Second).Format(time.RFC3339), to-from, strings.Join(events, ","))
}

func (s *story) until(end int) string { return strings.Join(s.objects, "\n---\n") + s.scenario(0, end) }

// template returns a pod template. The arguments are more annotations and more fields of the spec.
func (s *story) template(name, annotations, spec string) string {
	probe := s.maybe(3, ", readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: %d, periodSeconds: 5}", 5*s.IntN(9))
	if probe == "" {
		annotations += fmt.Sprintf("kubewhen/startup: %ds, ", s.IntN(50))
	}
	spec += s.maybe(2, "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: %d}], ", 5+s.IntN(120))
	spec += s.maybe(6, "priorityClassName: high, ") + s.maybe(3, "terminationGracePeriodSeconds: %d, ", 5+s.IntN(80))
	return fmt.Sprintf("template: {metadata: {labels: {app: %s}, annotations: {%s%s}}, spec: {%scontainers: [{name: app, image: 'app:1', resources: {requests: {cpu: %dm}}%s}]}}",
		name, annotations, s.maybe(2, "kubewhen/shutdown: %ds", 1+s.IntN(25)), spec, pick(s, 100, 300, 700, 1500), probe)
}

func (s *story) replicated(kind, name, spec, podSpec string) {
	s.at(0, "apply: {apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {%s%sselector: {matchLabels: {app: %[2]s}}, %[5]s}}",
		kind, name, spec, s.maybe(2, "minReadySeconds: %d, ", 5+s.IntN(40)), s.template(name, "", podSpec))
	target := strings.ToLower(kind) + "/" + name
	for version := range s.IntN(3) {
		s.run(s.sometime(), "set image %s app=app:%d", target, version+2)
	}
	if kind != "DaemonSet" && s.IntN(2) == 0 {
		s.run(s.sometime(), "scale %s --replicas=%d", target, 1+s.IntN(6))
	}
	if s.IntN(4) == 0 {
		s.objects = append(s.objects, fmt.Sprintf(
			"{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s}, spec: {minAvailable: 1, selector: {matchLabels: {app: %[1]s}}}}", name))
	}
}

const claimSpec = "spec: {accessModes: [ReadWriteOnce], storageClassName: disk, resources: {requests: {storage: 1Gi}}}"

func (s *story) deployment(name string) {
	replicas, volume := 1+s.IntN(5), ""
	if s.IntN(5) == 0 {
		s.objects = append(s.objects, fmt.Sprintf("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, %s}", name, claimSpec))
		replicas, volume = 1, fmt.Sprintf("volumes: [{name: data, persistentVolumeClaim: {claimName: %s}}], ", name)
	}
	strategy := pick(s, "", "", "strategy: {type: Recreate}, ", "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, ",
		"strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, ")
	s.replicated("Deployment", name, fmt.Sprintf("replicas: %d, progressDeadlineSeconds: %d, %s", replicas, 60+s.IntN(200), strategy), volume)
	if at := s.sometime(); s.IntN(4) == 0 {
		s.run(at, `patch deployment %s -p ''{"spec":{"template":{"metadata":{"annotations":{"kubewhen/startup":"never"}}}}}''`, name)
		s.run(at+10+s.IntN(300), "rollout undo deployment/%s", name)
	}
}

func (s *story) statefulSet(name string) {
	spec := fmt.Sprintf("replicas: %d, serviceName: %s, ", 1+s.IntN(4), name) + s.maybe(3, "podManagementPolicy: Parallel, ") +
		s.maybe(2, "volumeClaimTemplates: [{metadata: {name: data}, %s}], ", claimSpec)
	s.replicated("StatefulSet", name, spec, "")
	if s.IntN(2) == 0 {
		s.run(s.sometime(), "delete pod %s-0 --wait=false --ignore-not-found %s", name, s.maybe(2, "--force --grace-period=0"))
	}
}

func (s *story) daemonSet(name string) {
	s.replicated("DaemonSet", name, s.maybe(3, "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, "), "")
}

func (s *story) jobSpec(name string) string {
	policy := pick(s, "Never", "Never", "OnFailure")
	spec := fmt.Sprintf("completions: %d, parallelism: %d, ", 1+s.IntN(5), 1+s.IntN(3)) +
		s.maybe(4, "activeDeadlineSeconds: %d, ", 30+s.IntN(300)) + s.maybe(3, "ttlSecondsAfterFinished: %d, ", s.IntN(100))
	if policy == "Never" {
		spec += pick(s, "", "podReplacementPolicy: Failed, ", "completionMode: Indexed, ", "completionMode: Indexed, backoffLimitPerIndex: 3, ",
			"podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, ")
	}
	annotations := fmt.Sprintf("kubewhen/runtime: %ds, ", 5+s.IntN(90)) + s.maybe(2, "kubewhen/outcome: Failed, ")
	return spec + s.template(name, annotations, "restartPolicy: "+policy+", ")
}

func (s *story) job(name string) {
	s.at(s.IntN(200), "apply: {apiVersion: batch/v1, kind: Job, metadata: {name: %s}, spec: {%s}}", name, s.jobSpec(name))
}

func (s *story) cronJob(name string) {
	s.at(1, "apply: {apiVersion: batch/v1, kind: CronJob, metadata: {name: %s}, spec: {schedule: '*/%d * * * *', concurrencyPolicy: %s, %sjobTemplate: {spec: {%s}}}}",
		name, 1+s.IntN(3), pick(s, "Allow", "Forbid", "Replace"), s.maybe(3, "startingDeadlineSeconds: %d, ", 15+s.IntN(60)), s.jobSpec(name))
}

func (s *story) autoscaled(name string) {
	s.at(0, "apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {replicas: 2, selector: {matchLabels: {app: %[1]s}}, %s}}",
		name, s.template(name, "", ""))
	policies := func() string {
		return fmt.Sprintf("policies: [{type: Pods, value: 1, periodSeconds: %d}]", 15*(1+s.IntN(6)))
	}
	s.at(1+s.IntN(20), "apply: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %s}, spec: {"+
		"scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %[1]s}, maxReplicas: 7, "+
		"metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 250m}}}], "+
		"behavior: {scaleUp: {%s}, scaleDown: {stabilizationWindowSeconds: %d, %s}}}}", name, policies(), 30*s.IntN(3), policies())
	s.at(0, "load: %s, cpu: 420m", name)
	for range 2 {
		s.at(s.sometime(), "load: %s, cpu: %dm", name, 420*(1+s.IntN(4))) // These divide evenly among up to seven pods.
	}
}

func (s *story) trouble(node string) {
	at := s.sometime()
	later := at + 60 + s.IntN(400)
	switch s.IntN(6) {
	case 0:
		s.at(at, "notReady: %s", node)
		s.at(later, "recover: %s", node)
	case 1:
		s.run(at, "taint nodes %s repair=true:NoExecute repair=true:NoSchedule", node)
	case 2:
		s.run(at, "drain %s --ignore-daemonsets --force --timeout=100s", node)
		s.run(later, "uncordon %s", node)
	default:
		s.at(at, "fail: %s", node)
		switch s.IntN(3) {
		case 0:
			s.at(later, "recover: %s", node)
		case 1:
			s.run(later, "taint nodes %s node.kubernetes.io/out-of-service=nodeshutdown:NoExecute", node)
		}
	}
}
