package kube

// Autoscaling is a HorizontalPodAutoscaler of either version.
type Autoscaling interface {
	Object
	V2() *Autoscaler
}

// ScaleRange is what the two versions have in common.
type ScaleRange struct {
	ScaleTargetRef struct {
		Kind string `enum:"Deployment StatefulSet ReplicaSet"`
		Name string `from:"workloadName"`

		_ struct{} `unread:"apiVersion"`
	}
	MinReplicas *int64 `help:"Holds whatever the metrics say. Default 1."`
	MaxReplicas int64  `help:"Holds whatever the metrics say."`
}

// Autoscaler is an autoscaling/v2 HorizontalPodAutoscaler.
type Autoscaler struct {
	Header
	Spec struct {
		ScaleRange
		Metrics  []Metric `help:"CPU follows the Scenario's load events. Other metrics hold the count. Default: CPU at 80%."`
		Behavior *Behavior
	}

	_ struct{} `unread:"status"`
}

// Metric is one thing that it follows.
type Metric struct {
	Type     string `enum:"Resource ContainerResource Pods Object External"`
	Resource *ResourceMetric

	_ struct{} `unread:"containerResource pods object external"`
}

// ResourceMetric is the pods' use of a resource.
type ResourceMetric struct {
	Name   string `enum:"cpu memory"`
	Target struct {
		Type               string `enum:"Utilization AverageValue"`
		AverageUtilization *int64 `help:"A percentage of the pods' requests."`
		AverageValue       *Quantity

		_ struct{} `unread:"value"`
	}
}

// Behavior paces its changes.
type Behavior struct{ ScaleUp, ScaleDown ScalingRules }

// ScalingRules pace one direction.
type ScalingRules struct {
	StabilizationWindowSeconds *int64 `help:"It takes the most cautious recommendation of this long. Default 0 up, 300 down."`
	SelectPolicy               string `help:"Max, the default, takes the policy that allows most." enum:"Max Min Disabled"`
	Policies                   []ScalingPolicy
	Tolerance                  *Quantity `help:"It does nothing while use is this near the target. Default 0.1."`
}

// ScalingPolicy bounds the change within a period.
type ScalingPolicy struct {
	Type                 string `enum:"Pods Percent"`
	Value, PeriodSeconds int64
}

// V2 implements Autoscaling.
func (a *Autoscaler) V2() *Autoscaler { return a }

// Metrics are those that it states, or the default.
func (a *Autoscaler) Metrics() []Metric {
	const usual = 80
	if len(a.Spec.Metrics) > 0 {
		return a.Spec.Metrics
	}
	return []Metric{cpuAt(usual)}
}

func cpuAt(percent int64) Metric {
	cpu := &ResourceMetric{Name: CPU}
	cpu.Target.AverageUtilization = &percent
	return Metric{Type: "Resource", Resource: cpu}
}

// AutoscalerV1 is an autoscaling/v1 HorizontalPodAutoscaler.
type AutoscalerV1 struct {
	Header
	Spec struct {
		ScaleRange
		TargetCPUUtilizationPercentage *int64 `help:"Of the pods' requests. Default 80."`
	}

	_ struct{} `unread:"status"`
}

// V2 implements Autoscaling.
func (a *AutoscalerV1) V2() *Autoscaler {
	converted := &Autoscaler{Header: a.Header}
	converted.Spec.ScaleRange = a.Spec.ScaleRange
	if percent := a.Spec.TargetCPUUtilizationPercentage; percent != nil {
		converted.Spec.Metrics = []Metric{cpuAt(*percent)}
	}
	return converted
}
