package kube

// Autoscaling is a HorizontalPodAutoscaler of either version.
type Autoscaling interface {
	Object
	V2() *Autoscaler
}

// ScaleRange has the spec fields that both HPA versions share.
type ScaleRange struct {
	ScaleTargetRef struct {
		Kind string `enum:"Deployment StatefulSet ReplicaSet"`
		Name string `from:"workloadName"`

		_ struct{} `unread:"apiVersion"`
	}
	MinReplicas *int64 `help:"The HPA never scales below this count, whatever the metrics are. Defaults to 1."`
	MaxReplicas int64  `help:"The HPA never scales above this count, whatever the metrics are."`
}

// Autoscaler is an autoscaling/v2 HorizontalPodAutoscaler.
type Autoscaler struct {
	Header
	Spec struct {
		ScaleRange
		Metrics  []Metric `help:"CPU follows the Scenario's load events. Other metrics are assumed to recommend the current replica count. Defaults to 80% CPU."`
		Behavior *Behavior
	}
	Status AutoscalerStatus
}

// AutoscalerStatus is what a live HPA reports.
type AutoscalerStatus struct {
	ScaleStatus
	Conditions     []Condition
	CurrentMetrics []MetricStatus `help:"The CPU usage here is assumed to continue until a Scenario's load event changes it."`

	_ struct{} `unread:"*"`
}

// ScaleStatus has the status fields that both HPA versions share.
type ScaleStatus struct {
	LastScaleTime                    Time
	CurrentReplicas, DesiredReplicas int64
}

// MetricStatus is the latest value of one metric.
type MetricStatus struct {
	Resource *ResourceUsage

	_ struct{} `unread:"*"`
}

// ResourceUsage is how much of a resource the pods use on average.
type ResourceUsage struct {
	Name    string
	Current struct {
		AverageUtilization *int64
		AverageValue       *Quantity

		_ struct{} `unread:"*"`
	}
}

// Metric is one metric that an HPA scales on.
type Metric struct {
	Type     string `enum:"Resource ContainerResource Pods Object External"`
	Resource *ResourceMetric

	_ struct{} `unread:"containerResource pods object external"`
}

// ResourceMetric is a target for the pods' usage of a resource.
type ResourceMetric struct {
	Name   string `enum:"cpu memory"`
	Target struct {
		Type               string `enum:"Utilization AverageValue"`
		AverageUtilization *int64 `help:"The target usage, as a percentage of the pods' requests."`
		AverageValue       *Quantity

		_ struct{} `unread:"value"`
	}
}

// Behavior limits how fast an HPA scales.
type Behavior struct{ ScaleUp, ScaleDown ScalingRules }

// ScalingRules limit how fast an HPA scales in one direction.
type ScalingRules struct {
	StabilizationWindowSeconds *int64 `help:"The HPA uses the most conservative recommendation in this window. Defaults to 0 for <scaleUp> and 300 for <scaleDown>."`
	SelectPolicy               string `help:"Chooses among the policies. Defaults to <Max>, which uses the one that allows the largest change." enum:"Max Min Disabled"`
	Policies                   []ScalingPolicy
	Tolerance                  *Quantity `help:"The HPA doesn't scale while usage is within this fraction of the target. Defaults to 0.1."`
}

// ScalingPolicy limits how much the replica count can change within a period.
type ScalingPolicy struct {
	Type                 string `enum:"Pods Percent"`
	Value, PeriodSeconds int64
}

// V2 implements Autoscaling.
func (a *Autoscaler) V2() *Autoscaler { return a }

// Metrics returns the HPA's metrics, or the default CPU metric if it lists none.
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
		TargetCPUUtilizationPercentage *int64 `help:"The target CPU usage, as a percentage of the pods' requests. Defaults to 80."`
	}
	Status struct {
		ScaleStatus
		CurrentCPUUtilizationPercentage *int64

		_ struct{} `unread:"*"`
	}
}

// V2 implements Autoscaling.
func (a *AutoscalerV1) V2() *Autoscaler {
	converted := &Autoscaler{Header: a.Header}
	converted.Spec.ScaleRange = a.Spec.ScaleRange
	if percent := a.Spec.TargetCPUUtilizationPercentage; percent != nil {
		converted.Spec.Metrics = []Metric{cpuAt(*percent)}
	}
	converted.Status.ScaleStatus = a.Status.ScaleStatus
	if percent := a.Status.CurrentCPUUtilizationPercentage; percent != nil {
		usage := &ResourceUsage{Name: CPU}
		usage.Current.AverageUtilization = percent
		converted.Status.CurrentMetrics = []MetricStatus{{Resource: usage}}
	}
	return converted
}
