package kube

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// These constants are the API server's defaults, written in the shape of the objects that they apply to. A scalar or an empty map is filled in if
// the field is absent. A non-empty map, or a list with one element, applies only if the field is present.
const (
	probeDefaults     = `{initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3, ` + httpDefaults + `}`
	httpDefaults      = `httpGet: {path: /, scheme: HTTP}`
	fieldDefaults     = `fieldRef: {apiVersion: v1}, resourceFieldRef: {divisor: "0"}`
	containerDefaults = `[{resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, stdin: false, tty: false,
  ports: [{protocol: TCP}], env: [{valueFrom: {` + fieldDefaults + `}}], volumeMounts: [{readOnly: false}],
  lifecycle: {preStop: {` + httpDefaults + `}, postStart: {` + httpDefaults + `}},
  livenessProbe: ` + probeDefaults + `, readinessProbe: ` + probeDefaults + `, startupProbe: ` + probeDefaults + `}]`
	claimDefaults = `spec: {volumeMode: Filesystem}`
	podDefaults   = `{spec: {dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {},
  terminationGracePeriodSeconds: 30, hostNetwork: false, hostPID: false, hostIPC: false,
  containers: ` + containerDefaults + `, initContainers: ` + containerDefaults + `,
  volumes: [{secret: {defaultMode: 420}, configMap: {defaultMode: 420}, downwardAPI: {defaultMode: 420, items: [{` + fieldDefaults + `}]},
    ephemeral: {volumeClaimTemplate: {` + claimDefaults + `}}, persistentVolumeClaim: {readOnly: false},
    projected: {defaultMode: 420, sources: [{serviceAccountToken: {expirationSeconds: 3600}, downwardAPI: {items: [{` + fieldDefaults + `}]}}]}}]}}`
)

// shapes has the defaults for each kind. The entries under "rolling" apply only to the RollingUpdate strategy.
var shapes = sync.OnceValue(func() *tree.Node {
	root, _ := tree.ParseYAML(`{Pod: ` + podDefaults + `,
  Deployment: {spec: {replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {}}},
  ReplicaSet: {spec: {replicas: 1}},
  PersistentVolumeClaim: {` + claimDefaults + `},
  StorageClass: {volumeBindingMode: Immediate, reclaimPolicy: Delete},
  StatefulSet: {spec: {replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: OrderedReady, updateStrategy: {},
    volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, ` + claimDefaults + `}]}},
  DaemonSet: {spec: {revisionHistoryLimit: 10, updateStrategy: {}}},
  Job: {spec: {parallelism: 1, completionMode: NonIndexed, suspend: false, podFailurePolicy: {rules: [{onPodConditions: [{status: "True"}]}]}}},
  CronJob: {spec: {concurrencyPolicy: Allow, suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1}},
  PriorityClass: {preemptionPolicy: PreemptLowerPriority},
  rolling: {Deployment: {maxSurge: 25%, maxUnavailable: 25%}, StatefulSet: {partition: 0, maxUnavailable: 1}, DaemonSet: {maxSurge: 0, maxUnavailable: 1}}}`)
	return root
})

func fill(n, shape *tree.Node) *tree.Node {
	if n == nil || shape == nil || n.Kind != shape.Kind {
		return n
	}
	filled := *n
	filled.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		if shape.Kind == tree.List {
			filled.Children[i] = fill(child, shape.Children[0])
		} else if inner := shape.Get(child.Key); len(inner.Items()) > 0 {
			filled.Children[i] = fill(child, inner)
		} else if inner != nil && child.Kind == tree.Null {
			filled.Children[i] = inner
		}
	}
	for _, member := range shape.Children {
		if shape.Kind == tree.Map && len(member.Children) == 0 && n.Get(member.Key) == nil {
			filled.Children = append(filled.Children, member)
		}
	}
	return &filled
}

// Defaulted returns an object with its defaults filled in, as the API server would store it.
func Defaulted(n *tree.Node) *tree.Node {
	kind, spec := n.Value("kind"), n.Get("spec")
	if kind == "Job" {
		if spec.Value("completions")+spec.Value("parallelism") == "" {
			n = n.Put("spec.completions", tree.Int(1))
		}
		if spec.Value("backoffLimit")+spec.Value("backoffLimitPerIndex") == "" {
			n = n.Put("spec.backoffLimit", tree.Int(new(JobSpec).Backoffs()))
		}
	}
	if kind == "Pod" {
		return defaultedPod(n)
	}
	n = withStrategy(fill(n, shapes().Get(kind)), kind)
	for _, path := range []string{templatePath, "spec.jobTemplate." + templatePath} {
		if template := n.Find(path); template != nil {
			n = n.Put(path, defaultedPod(template))
		}
	}
	return n
}

func withStrategy(n *tree.Node, kind string) *tree.Node {
	bounds, path := shapes().Get("rolling", kind), "spec.updateStrategy"
	if kind == "Deployment" {
		path = "spec.strategy"
	}
	strategy := n.Find(path)
	named := strategy.Value("type")
	if bounds == nil || !strategy.Is(tree.Map) || named != "" && named != "RollingUpdate" {
		return n
	}
	strategy = strategy.With("type", tree.Str("RollingUpdate"))
	// A StatefulSet that sets the type explicitly gets no default rollingUpdate.
	if rolling := strategy.Get("rollingUpdate"); rolling.Is(tree.Map) || named == "" || kind != "StatefulSet" {
		strategy = strategy.With("rollingUpdate", fill(rolling.With("", nil), bounds))
	}
	return n.Put(path, strategy)
}

func defaultedPod(n *tree.Node) *tree.Node {
	n = fill(n, shapes().Get("Pod"))
	for _, field := range []string{"containers", "initContainers"} {
		for _, container := range n.Get("spec", field).Items() { // fill has copied these maps, so they are safe to change.
			if container.Kind == tree.Map && container.Value("imagePullPolicy") == "" {
				container.Children = container.With("imagePullPolicy", tree.Str(pullPolicy(container.Value("image")))).Children
			}
		}
	}
	return n
}

func pullPolicy(image string) string {
	if tag := imageTag(image); tag == "latest" || tag == "" && !strings.Contains(image, "@") {
		return "Always"
	}
	return "IfNotPresent"
}

// TemplateFingerprint returns the same hash for two pod templates that the API server would store identically.
func TemplateFingerprint(template *tree.Node) uint64 {
	return fingerprint(defaultedPod(template))
}

// fingerprint treats 0.5 and 500m as equal. It ignores serviceAccount, which the API server copies from serviceAccountName.
func fingerprint(n *tree.Node) uint64 {
	return inThousandths(n, false).Fingerprint(LabelTemplateHash, AnnotationUnread, "serviceAccount", "status")
}

func inThousandths(n *tree.Node, isAmount bool) *tree.Node {
	var q Quantity
	if isAmount && q.Decode(n) == nil {
		return tree.Int(q.Milli).As(n.Key)
	}
	if len(n.Items()) == 0 {
		return n
	}
	converted := *n
	converted.Children = make([]*tree.Node, len(n.Children))
	for i, child := range n.Children {
		converted.Children[i] = inThousandths(child, n.Key == "requests" || n.Key == "limits" || child.Key == "sizeLimit")
	}
	return &converted
}
