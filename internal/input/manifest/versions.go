package manifest

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

var removedVersions = strings.Fields("extensions/v1beta1 apps/v1beta1 apps/v1beta2 batch/v1beta1 batch/v2alpha1 policy/v1beta1 autoscaling/v2beta1 autoscaling/v2beta2 " +
	"scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1alpha1 storage.k8s.io/v1beta1 node.k8s.io/v1beta1 admissionregistration.k8s.io/v1beta1")

// checkVersion rejects a manifest with the wrong apiVersion, as a cluster does. A live object with a removed apiVersion is converted instead.
func (e *Entry) checkVersion(n *tree.Node, apiVersion string, kind *kube.Kind, live bool) *tree.Node {
	if apiVersion == kind.APIVersion {
		return n
	}
	fix, removed := problem.Use(kind.APIVersion), slices.Contains(removedVersions, apiVersion)
	labels := n.Get("spec", "template", "metadata", "labels")
	switch {
	case removed && kind.APIVersion == "apps/v1" && n.Get("spec", "selector") == nil && labels != nil: // The selector used to default to the labels.
		fix.AlsoAt, fix.Also = "spec.selector", tree.MapOf(inBlockStyle(labels).As("matchLabels"))
	case apiVersion == "autoscaling/v2beta1" && n.Get("spec", "metrics") != nil:
		fix.AlsoAt, fix.Also = "spec.metrics", withTargets(n.Get("spec", "metrics"))
	}
	if fix.Also != nil {
		n = n.Put(fix.AlsoAt, fix.Also)
	}
	if removed && live {
		e.Problems.Add(problem.Note, problem.OldVersion, "apiVersion",
			"%s has been removed from Kubernetes. This object comes from a live cluster, so it is read as %s.", words.Code(apiVersion), words.Code(kind.APIVersion))
	} else {
		e.Problems.Add(problem.Error, problem.Invalid, "apiVersion", "no matches for kind %q in version %q. Use %s.",
			kind.Name, apiVersion, words.Code("apiVersion: "+kind.APIVersion)).Fix = fix
	}
	return n
}

func withTargets(metrics *tree.Node) *tree.Node {
	list := tree.ListOf()
	for _, metric := range metrics.Items() {
		resource := metric.Get("resource")
		for _, old := range [][3]string{{"targetAverageUtilization", "Utilization", "averageUtilization"}, {"targetAverageValue", "AverageValue", "averageValue"}} {
			if value := resource.Get(old[0]); value != nil {
				metric = metric.With("resource", resource.With(old[0], nil).With("target", tree.MapOf(tree.Str(old[1]).As("type"), value.As(old[2]))))
			}
		}
		list.Children = append(list.Children, inBlockStyle(metric))
	}
	return list
}

// shapes pairs a field with the kind that it identifies. The first field that an object has decides its kind.
var shapes = strings.Fields(`spec.containers pod  spec.jobTemplate cronjob  spec.volumeClaimTemplates sts  spec.podManagementPolicy sts  spec.serviceName sts
	status.desiredNumberScheduled ds  spec.backoffLimit job  spec.parallelism job  spec.triggers -  spec.strategy.canary ro  spec.strategy.blueGreen ro
	spec.progressDeadlineSeconds deploy  spec.strategy.type deploy  spec.updateStrategy ds  spec.selector.matchLabels[pod-template-hash] rs  spec.template.spec.containers rs
	status.nodeInfo node  status.allocatable node  spec.minAvailable pdb  spec.maxUnavailable pdb  spec.capacity pv  spec.accessModes pvc  provisioner sc  spec.maxReplicas hpa
	spec.clusterIP svc  spec.hard quota  spec.limits limits  spec.finalizers ns  spec.drivers csinode  spec.attachRequired csidriver  handler runtimeclass  value pc`)

// KindByShape guesses an object's kind from its fields, because client-go omits the kind from list items. It returns nil if it can't tell.
func KindByShape(n *tree.Node) *kube.Kind {
	for i := 0; i < len(shapes) && n.Value("metadata", "name") != ""; i += 2 {
		if n.Find(shapes[i]) == nil {
			continue
		}
		if n.Get("spec", "targetCPUUtilizationPercentage") != nil {
			return FindKind("autoscaling/v1", "HorizontalPodAutoscaler")
		}
		return kube.FindResource(shapes[i+1])
	}
	return nil
}
