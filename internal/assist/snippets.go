package assist

import "github.com/kubewhen/kubewhen/internal/manifest"

const (
	container = "containers:\n- name: app\n  image: nginx\n  resources:\n    requests: {cpu: 500m, memory: 256Mi}\n"
	template  = "template:\n  metadata:\n    labels: {app: web}\n  spec:\n"
	selector  = "  selector:\n    matchLabels: {app: web}\n"
)

// snippets are whole objects, for a document that is still empty.
func snippets() []Option {
	object := func(apiVersion, kind, name, body, help string) Option {
		return Option{kind, "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n  name: " + name + "\n" + body, help}
	}
	pods := indent(template + indent(indent(container)))
	job := "  template:\n    spec:\n      restartPolicy: Never\n      containers:\n      - {name: job, image: busybox, command: [sleep, \"60\"]}\n"
	return []Option{
		object("v1", "Pod", "web", "spec:\n"+indent(container), "One pod."),
		object("apps/v1", "Deployment", "web", "spec:\n  replicas: 3\n"+selector+pods, "Pods that are replaced when they go."),
		object("apps/v1", "StatefulSet", "web", "spec:\n  replicas: 3\n"+selector+pods, "Numbered pods, at most one of each."),
		object("apps/v1", "DaemonSet", "web", "spec:\n"+selector+pods, "A pod on every node."),
		object("batch/v1", "Job", "report", "spec:\n"+job, "A pod that runs to its end."),
		object("batch/v1", "CronJob", "report", "spec:\n  schedule: \"30 2 * * *\"\n  timeZone: Etc/UTC\n  jobTemplate:\n    spec:\n"+indent(indent(job)), "A Job on a schedule."),
		object("v1", "Node", "worker-1", "  labels: {topology.kubernetes.io/zone: a}\nstatus:\n  allocatable: {cpu: \"4\", memory: 16Gi, pods: \"110\"}\n", "A node, in place of the sample workers."),
		object("policy/v1", "PodDisruptionBudget", "web", "spec:\n  maxUnavailable: 1\n"+selector, "A limit on what a drain may evict."),
		object("scheduling.k8s.io/v1", "PriorityClass", "high", "value: 1000\n", "A priority, for preemption."),
		{"Latency profile", "apiVersion: config.openshift.io/v1\nkind: Node\nmetadata:\n  name: cluster\nspec:\n  workerLatencyProfile: MediumUpdateAverageReaction\n", "How long OpenShift waits for a silent node."},
		{"Scenario", "apiVersion: kubewhen/v1\nkind: Scenario\nspec:\n  events:\n  - {at: 10m, fail: worker-1}\n", "What happens over time."},
		{"Maintenance window", "aws ssm create-maintenance-window --name patching --schedule \"cron(0 2 ? * SUN *)\" --duration 4 --cutoff 1 --allow-unassociated-targets\n", "An AWS Systems Manager window."},
	}
}

func indent(text string) string { return manifest.Indent(text, 2) }
