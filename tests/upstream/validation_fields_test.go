package upstream

import (
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	configv1 "k8s.io/kube-scheduler/config/v1"

	input "github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule/dialect"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/schema"
)

// jsonFields lists a struct's fields by the names that they have in a manifest.
func jsonFields(t reflect.Type) map[string]reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	fields := map[string]reflect.Type{}
	for f := range t.Fields() {
		switch name, _, _ := strings.Cut(f.Tag.Get("json"), ","); {
		case name == "" && f.Anonymous:
			for inner, innerType := range jsonFields(f.Type) {
				fields[inner] = innerType
			}
		case name != "-" && name != "":
			fields[name] = f.Type
		}
	}
	return fields
}

// All kinds share one type for their conditions. onlyIn says which kind really has each of its special fields.
var onlyIn = map[string]string{"lastHeartbeatTime": "Node.status.conditions", "lastUpdateTime": "Deployment.status.conditions"}

func compareFields(t *testing.T, path string, real reflect.Type, ours *schema.Struct) (compared int) {
	fields := jsonFields(real)
	for name, fieldType := range fields {
		compared++
		assert.True(t, ours.Knows(name), "%s.%s is real, but would be called unknown", path, name)
		if field := ours.Field(name); field != nil && schema.Of(field.Type) != nil && name != "args" {
			assert.Equal(t, fieldType.Kind() == reflect.Slice, field.Type.Kind() == reflect.Slice, "%s.%s", path, name)
			compared += compareFields(t, path+"."+name, fieldType, schema.Of(field.Type))
		}
	}
	for _, field := range ours.Fields {
		owner, shared := onlyIn[field.Name]
		if _, found := fields[field.Name]; !found && (!shared || path == owner) && path+"."+field.Name != "KubeSchedulerConfiguration.metadata" {
			assert.Fail(t, "a field is read that does not exist", "%s.%s", path, field.Name)
		}
	}
	return compared
}

func TestEveryRealFieldIsReadOrListedAsUnread(t *testing.T) {
	real := []any{
		v1.Pod{}, v1.Node{}, v1.Service{}, v1.Namespace{}, appsv1.Deployment{}, appsv1.ReplicaSet{}, appsv1.StatefulSet{}, appsv1.DaemonSet{},
		batchv1.Job{}, batchv1.CronJob{}, policyv1.PodDisruptionBudget{}, schedulingv1.PriorityClass{}, configv1.KubeSchedulerConfiguration{},
		v1.ReplicationController{}, v1.LimitRange{}, v1.ResourceQuota{}, v1.PersistentVolumeClaim{}, v1.PersistentVolume{}, nodev1.RuntimeClass{},
		storagev1.StorageClass{}, storagev1.CSINode{}, storagev1.CSIDriver{}, autoscalingv1.HorizontalPodAutoscaler{}, autoscalingv2.HorizontalPodAutoscaler{},
		admissionv1.MutatingWebhookConfiguration{}, admissionv1.ValidatingWebhookConfiguration{},
	}
	compared := 0
	for _, kind := range input.Kinds {
		// Other projects' resources have no type in Kubernetes to compare with.
		foreign := slices.ContainsFunc(slices.Concat(dialect.Kinds, platform.Kinds), func(k kube.Kind) bool { return k.APIVersion == kind.APIVersion })
		if foreign || slices.Contains([]string{"Scenario", "ClusterConfiguration"}, kind.Name) ||
			strings.Contains(kind.APIVersion, "openshift") || strings.Contains(kind.APIVersion, "argoproj") {
			continue
		}
		at := slices.IndexFunc(real, func(o any) bool {
			return reflect.TypeOf(o).Name() == kind.Name && path.Base(reflect.TypeOf(o).PkgPath()) == path.Base(kind.APIVersion)
		})
		require.GreaterOrEqual(t, at, 0, kind.Name)
		compared += compareFields(t, kind.Name, reflect.TypeOf(real[at]), schema.Of(reflect.TypeOf(kind.New())))
	}
	assert.Greater(t, compared, 2000)
}
