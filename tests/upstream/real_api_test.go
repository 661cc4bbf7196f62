package upstream

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/apps/install"
	_ "k8s.io/kubernetes/pkg/apis/batch/install"
)

// realAPI adds to the in-memory store what workload controllers rely on: defaults, generations, conflicts,
// the status subresource, graceful deletion and finalizers. Its methods expect the lock to be held.
type realAPI struct {
	*controlPlane
	// creating is called before an object is stored, and written is called after each change. Either was or is may be nil.
	creating func(runtime.Object)
	written  func(was, is runtime.Object)
}

// mostWrites stops a controller that loops without letting virtual time advance.
const mostWrites = 5000

func newRealAPI() *realAPI {
	a := &realAPI{controlPlane: newControlPlane()}
	for _, resource := range []string{"pods", "deployments", "replicasets", "statefulsets", "daemonsets", "jobs", "controllerrevisions", "poddisruptionbudgets"} {
		a.react("create", resource, func(action clienttesting.Action) (bool, runtime.Object, error) {
			created, err := a.create(action.GetResource(), action.(clienttesting.CreateAction).GetObject())
			return true, created, err
		})
		a.react("update", resource, func(action clienttesting.Action) (bool, runtime.Object, error) {
			sent := action.(clienttesting.UpdateAction).GetObject()
			updated, err := a.update(action.GetResource(), sent.(metav1.Object).GetName(), action.GetSubresource(), func(runtime.Object) runtime.Object {
				return sent.DeepCopyObject()
			})
			return true, updated, err
		})
		a.react("patch", resource, func(action clienttesting.Action) (bool, runtime.Object, error) {
			patch := action.(clienttesting.PatchAction)
			patched, err := a.patch(action.GetResource(), patch.GetName(), patch.GetPatch())
			return true, patched, err
		})
	}
	a.react("delete", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, a.deletePod(action.(clienttesting.DeleteAction).GetName(), nil)
	})
	return a
}

func part(o runtime.Object, name string) reflect.Value {
	return reflect.ValueOf(o).Elem().FieldByName(name)
}

func (a *realAPI) create(resource schema.GroupVersionResource, sent runtime.Object) (runtime.Object, error) {
	if a.version > mostWrites {
		return nil, errors.New("the controller goes round for ever")
	}
	o := sent.DeepCopyObject()
	meta, version := o.(metav1.Object), a.nextVersion()
	if meta.GetName() == "" {
		meta.SetName(fmt.Sprintf("%s%05s", meta.GetGenerateName(), version))
	}
	meta.SetNamespace("default")
	meta.SetUID(types.UID(version))
	meta.SetResourceVersion(version)
	meta.SetGeneration(1)
	meta.SetCreationTimestamp(metav1.Now())
	legacyscheme.Scheme.Default(o)
	a.creating(o)
	if err := a.Tracker().Create(resource, o, "default"); err != nil {
		return nil, err
	}
	a.written(nil, o)
	return o, nil
}

// update applies only the status for a write to the status subresource. For a write to the object, it applies everything except the status.
func (a *realAPI) update(resource schema.GroupVersionResource, name, subresource string, edit func(runtime.Object) runtime.Object) (runtime.Object, error) {
	was, err := a.Tracker().Get(resource, "default", name)
	if err != nil {
		return nil, err
	}
	is := edit(was.DeepCopyObject())
	if is.(metav1.Object).GetResourceVersion() != was.(metav1.Object).GetResourceVersion() {
		return nil, apierrors.NewConflict(resource.GroupResource(), name, errors.New("the object has been modified"))
	}
	legacyscheme.Scheme.Default(is)
	switch status := part(is, "Status"); {
	case !status.IsValid():
	case subresource == "status":
		is = was.DeepCopyObject()
		part(is, "Status").Set(status)
	default:
		status.Set(part(was, "Status"))
		if !equality.Semantic.DeepEqual(part(was, "Spec").Interface(), part(is, "Spec").Interface()) {
			is.(metav1.Object).SetGeneration(was.(metav1.Object).GetGeneration() + 1)
		}
	}
	if equality.Semantic.DeepEqual(was, is) {
		return is, nil
	}
	meta := is.(metav1.Object)
	meta.SetResourceVersion(a.nextVersion())
	if grace := meta.GetDeletionGracePeriodSeconds(); grace != nil && *grace == 0 && len(meta.GetFinalizers()) == 0 {
		utilruntime.Must(a.Tracker().Update(resource, is, "default"))
		utilruntime.Must(a.Tracker().Delete(resource, "default", name))
		a.written(was, is)
		a.written(is, nil)
		return is, nil
	}
	utilruntime.Must(a.Tracker().Update(resource, is, "default"))
	a.written(was, is)
	return is, nil
}

func (a *realAPI) patch(resource schema.GroupVersionResource, name string, patch []byte) (runtime.Object, error) {
	return a.update(resource, name, "", func(o runtime.Object) runtime.Object {
		merged, err := strategicpatch.StrategicMergePatch(toJSON(o), patch, o)
		utilruntime.Must(err)
		patched := reflect.New(reflect.TypeOf(o).Elem()).Interface().(runtime.Object)
		utilruntime.Must(json.Unmarshal(merged, patched))
		// JSON drops the fractions of a second, which the comparison needs.
		patched.(metav1.Object).SetCreationTimestamp(o.(metav1.Object).GetCreationTimestamp())
		patched.(metav1.Object).SetDeletionTimestamp(o.(metav1.Object).GetDeletionTimestamp())
		return patched
	})
}

func (a *realAPI) editPod(name, subresource string, edit func(*v1.Pod)) error {
	_, err := a.update(podResource, name, subresource, func(o runtime.Object) runtime.Object {
		edit(o.(*v1.Pod))
		return o
	})
	return err
}

func ended(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodFailed || pod.Status.Phase == v1.PodSucceeded
}

// deletePod deletes a pod gracefully. If grace is nil, it uses the pod's own grace period.
func (a *realAPI) deletePod(name string, grace *int64) error {
	return a.editPod(name, "", func(pod *v1.Pod) {
		if grace == nil {
			grace = pod.Spec.TerminationGracePeriodSeconds
		}
		if pod.Spec.NodeName == "" || ended(pod) {
			grace = new(int64(0))
		}
		if pod.DeletionTimestamp == nil {
			pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = &metav1.Time{Time: time.Now().Add(time.Duration(*grace) * time.Second)}, grace
		} else if was := *pod.DeletionGracePeriodSeconds; *grace < was {
			pod.DeletionTimestamp.Time, pod.DeletionGracePeriodSeconds = pod.DeletionTimestamp.Add(time.Duration(*grace-was)*time.Second), grace
		}
	})
}

func (a *realAPI) pods() []v1.Pod {
	list, err := a.Tracker().List(podResource, v1.SchemeGroupVersion.WithKind("Pod"), "default")
	utilruntime.Must(err)
	return list.(*v1.PodList).Items
}
