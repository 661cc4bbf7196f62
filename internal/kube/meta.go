// Package kube has the few fields of each Kubernetes kind that can change an answer, and the API server's
// defaults and verdicts for them. Objects are not changed once loaded, so runs can share them.
//
// Struct tags drive reading, completion and hover help: see the schema package.
package kube

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Labels and annotations that the engine reads.
const (
	LabelHostname     = "kubernetes.io/hostname"
	LabelZone         = "topology.kubernetes.io/zone"
	LabelBetaZone     = "failure-domain.beta.kubernetes.io/zone"
	LabelRegion       = "topology.kubernetes.io/region"
	LabelTemplateHash = "pod-template-hash"
	LabelRevisionHash = "controller-revision-hash"
	LabelGeneration   = "pod-template-generation"
	LabelJobIndex     = "batch.kubernetes.io/job-completion-index"

	AnnotationStartup    = "kubewhen/startup"
	AnnotationShutdown   = "kubewhen/shutdown"
	AnnotationUsage      = "kubewhen/usage"
	AnnotationExitCode   = "kubewhen/exit-code"
	AnnotationRuntime    = "kubewhen/runtime"
	AnnotationOutcome    = "kubewhen/outcome"
	AnnotationUnread     = "kubewhen/unread" // in stripped text, what the fields that were left out add to a template's fingerprint
	AnnotationRevision   = "deployment.kubernetes.io/revision"
	AnnotationMirror     = "kubernetes.io/config.mirror"
	AnnotationCost       = "controller.kubernetes.io/pod-deletion-cost"
	AnnotationScheduled  = "batch.kubernetes.io/cronjob-scheduled-timestamp"
	AnnotationDesired    = "deployment.kubernetes.io/desired-replicas"
	AnnotationMax        = "deployment.kubernetes.io/max-replicas"
	AnnotationGeneration = "deprecated.daemonset.template.generation"
	AnnotationResized    = "vpaUpdates"
	// AnnotationApplied is read from the text when it is wanted, since it holds the whole manifest.
	AnnotationApplied = "kubectl.kubernetes.io/last-applied-configuration"
)

// PodAnnotations are those by which a pod template says how its pods behave.
var PodAnnotations = []string{AnnotationStartup, AnnotationShutdown, AnnotationUsage, AnnotationRuntime, AnnotationOutcome, AnnotationExitCode}

// JobTracking is the finalizer that keeps a Job's pod until the Job has counted it.
const JobTracking = "batch.kubernetes.io/job-tracking"

// Object is any kind that the engine reads.
type Object interface{ Head() *Header }

// Header begins every object.
type Header struct {
	APIVersion string `from:"apiVersion" help:"The group and version of the kind's API, such as apps/v1. A cluster refuses one that it has removed."`
	Kind       string `from:"kind" help:"What the object is, such as Deployment. It decides which fields may follow."`
	Metadata   Meta
}

// Head makes every struct that embeds a Header an Object.
func (h *Header) Head() *Header { return h }

// ID is Kind/namespace/name, or Kind/name.
func (h *Header) ID() string { return ID(h.Kind, h.Metadata.Namespace, h.Metadata.Name) }

// NameIn is the last part of an ID.
func NameIn(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }

// ID names an object as the report does.
func ID(kind, namespace, name string) string {
	if namespace == "" {
		return kind + "/" + name
	}
	return kind + "/" + namespace + "/" + name
}

// Meta is an object's metadata.
type Meta struct {
	Name                       string
	GenerateName               string
	Namespace                  string `from:"namespace"`
	UID                        string
	Labels                     Labels      `from:"label"`
	Annotations                Annotations `help:"On a pod template, kubewhen/startup and kubewhen/shutdown say how long a pod takes to be ready and to stop, and kubewhen/usage what it really uses. For a Job, kubewhen/runtime says how long it runs, and kubewhen/outcome: Failed makes it fail." from:"annotation"`
	OwnerReferences            []Owner
	CreationTimestamp          Time
	DeletionTimestamp          Time
	DeletionGracePeriodSeconds *int64
	Finalizers                 []string `help:"A deleted pod stays until they are all removed, and a drain waits for it."`

	// Origin is set when the object is read.
	Origin Origin `name:"-"`

	_ struct{} `unread:"selfLink resourceVersion generation managedFields clusterName"`
}

// Live reports whether the object came from a cluster, as opposed to being written by hand.
func (m *Meta) Live() bool { return m.UID != "" || !m.CreationTimestamp.IsZero() }

// Partial reports whether only some of the object's fields are known.
func (m *Meta) Partial() bool { return m.Origin != FromManifest }

// Controller returns the owner that manages the object, or nil. A lone owner that does not say counts
// in a text written by hand, and where it is of a kind that would adopt the object anyway.
func (m *Meta) Controller() *Owner {
	for i, owner := range m.OwnerReferences {
		if owner.Controller != nil && *owner.Controller || owner.Controller == nil && len(m.OwnerReferences) == 1 && (!m.Live() || MakesPods(owner.Kind)) {
			return &m.OwnerReferences[i]
		}
	}
	return nil
}

// MakesPods reports whether the kind is a workload whose controller is modeled.
func MakesPods(kind string) bool {
	return slices.Contains([]string{"ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job", "CronJob"}, kind) || Deploys(kind)
}

// Owner is an owner reference.
type Owner struct {
	APIVersion, Kind, Name string
	Controller             *bool

	_ struct{} `unread:"uid blockOwnerDeletion"`
}

// FullKind adds the group where another project has borrowed the name of a workload, as OpenKruise has DaemonSet.
func (o *Owner) FullKind() string {
	group, _, _ := strings.Cut(o.APIVersion, "/")
	if strings.Contains(group, ".") && MakesPods(o.Kind) && FindResource(strings.ToLower(o.Kind)).APIVersion != o.APIVersion {
		return o.Kind + "." + group
	}
	return o.Kind
}

// Condition is one entry of a status.
type Condition struct {
	Type, Status, Reason string
	LastTransitionTime   Time
	Message              VolumeVerdict

	_ struct{} `unread:"*"`
}

// FindCondition returns the condition of that type, or the zero Condition.
func FindCondition(conditions []Condition, conditionType string) Condition {
	for _, condition := range conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	return Condition{}
}

// These pause a ScaledObject.
const (
	AnnotationPaused         = "autoscaling.keda.sh/paused"
	AnnotationPausedReplicas = "autoscaling.keda.sh/paused-replicas"
)

// Annotations holds only those that the engine reads: the others can be large, or secret.
type Annotations map[string]string

// Keeps tells the decoder which keys to store.
func (Annotations) Keeps(key string) bool {
	return strings.HasPrefix(key, "kubewhen/") && key != AnnotationUnread ||
		slices.Contains([]string{
			AnnotationRevision, AnnotationMirror, AnnotationCost, AnnotationScheduled, AnnotationDesired, AnnotationMax, AnnotationGeneration, AnnotationResized,
			AnnotationBound, AnnotationSelectedNode, AnnotationProvisioner, AnnotationBetaClass, AnnotationDefaultClass, AnnotationBetaDefault,
			AnnotationHelmHook, AnnotationArgoHook, AnnotationPaused, AnnotationPausedReplicas,
		}, key)
}

// Time is a timestamp; the zero Time is absent.
type Time struct{ time.Time }

// Decode reads RFC 3339, with a T or a space, as YAML libraries write it.
func (t *Time) Decode(n *tree.Node) (err error) {
	t.Time, err = time.ParseInLocation(time.RFC3339, strings.Replace(n.Text, " ", "T", 1), time.UTC)
	if err != nil {
		return errors.New("expected a time such as 2027-03-13T00:00:00Z, with its Z or offset")
	}
	t.Time = t.UTC()
	return nil
}

// Encode is the reverse of Decode.
func (t *Time) Encode() *tree.Node { return tree.Str(t.Format(time.RFC3339Nano)) }

// Suggest mends a time that has no zone or no time of day, or returns "".
func (t *Time) Suggest(n *tree.Node) string {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly} {
		if meant, err := time.ParseInLocation(layout, strings.Replace(n.Text, " ", "T", 1), time.UTC); err == nil {
			return meant.Format(time.RFC3339)
		}
	}
	return ""
}

// Portion is a number of pods or a percentage of them.
type Portion struct {
	Value   int64
	Percent bool
}

// Decode reads 2 or "25%".
func (p *Portion) Decode(n *tree.Node) error {
	value, ok := n.Integer()
	if digits, percent := strings.CutSuffix(n.Text, "%"); percent {
		parsed, err := strconv.ParseUint(digits, 10, 31)
		value, ok, p.Percent = int64(parsed), err == nil, true
	}
	p.Value = value
	if !ok || value < 0 || value > math.MaxInt32 {
		return errors.New(`must be a whole number from 0 up, or a percentage such as "25%"`)
	}
	return nil
}

// Encode is the reverse of Decode.
func (p *Portion) Encode() *tree.Node {
	if p.Percent {
		return tree.Str(strconv.FormatInt(p.Value, 10) + "%")
	}
	return tree.Int(p.Value)
}

// Of gives the number of pods out of the total.
func (p Portion) Of(total int, roundUp bool) int {
	switch {
	case !p.Percent:
		return int(p.Value)
	case roundUp:
		return (int(p.Value)*total + 99) / 100
	}
	return int(p.Value) * total / 100
}

// Present stands for a field of which only the presence matters.
type Present struct {
	_ struct{} `unread:"*"`
}

// Or returns the value of an optional field, or its default.
func Or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
