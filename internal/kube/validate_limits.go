package kube

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func validateLimitRange(v *validation, r *LimitRange) {
	for i, limit := range r.Spec.Limits {
		path := tree.Index("spec.limits", i)
		if !strings.Contains(limit.Type, "/") {
			v.OneOf(path+".type", limit.Type, "Container", "Pod", "PersistentVolumeClaim")
		}
		if limit.Type == "Pod" && len(limit.Default)+len(limit.DefaultRequest) > 0 {
			v.Forbidden(path+".default", "may not be specified when `type` is 'Pod'")
		}
		rising := []ResourceList{limit.Min, limit.DefaultRequest, limit.Default, limit.Max}
		names := []string{"min", "defaultRequest", "default", "max"}
		for low := range rising {
			for _, resource := range Keys(rising[low]) {
				for high := low + 1; high < len(rising); high++ {
					if bound, set := rising[high][resource]; set && rising[low][resource].Amount(resource) > bound.Amount(resource) {
						v.Invalid(path+"."+names[low]+"["+resource+"]", rising[low][resource].Text, "is greater than "+names[high]+" value "+bound.Text)
					}
				}
			}
		}
	}
}

func validateQuota(v *validation, q *ResourceQuota) {
	const standard = " cpu memory ephemeral-storage requests.cpu requests.memory requests.storage requests.ephemeral-storage limits.cpu limits.memory " +
		"limits.ephemeral-storage pods resourcequotas services replicationcontrollers secrets configmaps persistentvolumeclaims services.nodeports " +
		"services.loadbalancers "
	for _, name := range Keys(q.Spec.Hard) {
		path := "spec.hard[" + name + "]"
		if !strings.Contains(name, "/") && !strings.Contains(standard, " "+name+" ") && !IsHugePages(strings.TrimPrefix(name, "requests.")) {
			v.Invalid(path, name, "must be a standard resource for quota, such as `requests.cpu`, `limits.memory`, `pods` or `count/jobs.batch`")
		}
		if q.Spec.Hard[name].Value < 0 {
			v.Invalid(path, q.Spec.Hard[name].Text, "must be greater than or equal to 0")
		}
	}
	scopes := []string{"Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass", "CrossNamespacePodAffinity", "VolumeAttributesClass"}
	for i, scope := range q.Spec.Scopes {
		v.OneOf(tree.Index("spec.scopes", i), scope, scopes...)
	}
	for i, scope := range q.Spec.ScopeSelector.MatchExpressions {
		path := tree.Index("spec.scopeSelector.matchExpressions", i)
		v.OneOf(path+".scopeName", scope.ScopeName, scopes...)
		v.OneOf(path+".operator", scope.Operator, "In", "NotIn", "Exists", "DoesNotExist")
	}
}

func validateRuntimeClass(v *validation, class *RuntimeClass) {
	v.resources("overhead.podFixed", class.Overhead.PodFixed)
	v.labels("scheduling.nodeSelector", class.Scheduling.NodeSelector)
	for i := range class.Scheduling.Tolerations {
		v.toleration(tree.Index("scheduling.tolerations", i), &class.Scheduling.Tolerations[i])
	}
}

func (v *validation) positive(path string, value int64) {
	if value < 1 {
		v.Invalid(path, value, "must be greater than 0")
	}
}

func validateAutoscaler(v *validation, either Autoscaling) {
	spec := &either.V2().Spec
	if spec.ScaleTargetRef.Kind == "" || spec.ScaleTargetRef.Name == "" {
		v.Required("spec.scaleTargetRef", "must specify `kind` and `name`")
	}
	v.NotNegative("spec.minReplicas", spec.MinReplicas)
	v.positive("spec.maxReplicas", spec.MaxReplicas)
	if spec.MaxReplicas < Or(spec.MinReplicas, 0) {
		v.Invalid("spec.maxReplicas", spec.MaxReplicas, "must be greater than or equal to `minReplicas`")
	}
	fromZero := false
	for i, metric := range spec.Metrics {
		fromZero = fromZero || metric.Type == "Object" || metric.Type == "External"
		v.metric(tree.Index("spec.metrics", i), metric)
	}
	if Or(spec.MinReplicas, 1) == 0 && !fromZero {
		v.Forbidden("spec.minReplicas", "must specify at least one Object or External metric to support scaling to zero replicas")
	}
	if spec.Behavior != nil {
		v.scalingRules("spec.behavior.scaleUp", &spec.Behavior.ScaleUp)
		v.scalingRules("spec.behavior.scaleDown", &spec.Behavior.ScaleDown)
	}
}

func (v *validation) metric(path string, metric Metric) {
	v.OneOf(path+".type", metric.Type, "ContainerResource", "External", "Object", "Pods", "Resource")
	if metric.Resource == nil {
		if metric.Type == "Resource" {
			v.Required(path+".resource", "must populate information for the given metric source")
		}
		return
	}
	target := &metric.Resource.Target
	path += ".resource.target"
	if (target.AverageUtilization == nil) == (target.AverageValue == nil) {
		v.Required(path+".averageUtilization", "must set either a target raw value or a target utilization")
	}
	v.positive(path+".averageUtilization", Or(target.AverageUtilization, 1))
	v.positive(path+".averageValue", Or(target.AverageValue, Quantity{Milli: 1}).Milli)
}

func (v *validation) scalingRules(path string, rules *ScalingRules) {
	const longestWindow, longestPeriod = 3600, 1800
	v.optional(path+".selectPolicy", rules.SelectPolicy, "Disabled", "Max", "Min")
	if window := Or(rules.StabilizationWindowSeconds, 0); window < 0 || window > longestWindow {
		v.Invalid(path+".stabilizationWindowSeconds", window, "must be between 0 and 3600, inclusive")
	}
	for i, policy := range rules.Policies {
		at := tree.Index(path+".policies", i)
		v.OneOf(at+".type", policy.Type, "Percent", "Pods")
		v.positive(at+".value", policy.Value)
		if policy.PeriodSeconds < 1 || policy.PeriodSeconds > longestPeriod {
			v.Invalid(at+".periodSeconds", policy.PeriodSeconds, "must be between 1 and 1800, inclusive")
		}
	}
}
