package kube

import (
	"slices"
	"strings"
)

// Controlled is the spec of the kinds whose selector is a plain map of labels.
type Controlled struct {
	Replicas        *int64      `help:"The desired number of pods. Defaults to 1."`
	Selector        Labels      `help:"Selects the workload's pods. Defaults to the template's labels." from:"label"`
	Template        PodTemplate `help:"The template for the workload's pods. Changes apply only to new pods."`
	MinReadySeconds int64
}

func (c *Controlled) replicated() *Replicated {
	selector := &Selector{MatchLabels: c.Selector}
	if len(c.Selector) == 0 {
		selector.MatchLabels = c.Template.Metadata.Labels
	}
	return &Replicated{c.Replicas, selector, c.Template, c.MinReadySeconds}
}

// ReplicationController is a v1 ReplicationController.
type ReplicationController struct {
	Header
	Spec Controlled

	_ struct{} `unread:"status"`
}

// DeploymentConfig is an OpenShift DeploymentConfig. It is simulated as a Deployment.
type DeploymentConfig struct {
	Header
	Spec struct {
		Controlled
		Strategy struct {
			Type          string `enum:"Rolling Recreate"`
			RollingParams *struct {
				RollingUpdate

				_ struct{} `unread:"*"`
			}

			_ struct{} `unread:"*"`
		}
		Paused bool

		_ struct{} `unread:"triggers test revisionHistoryLimit"`
	}

	_ struct{} `unread:"status"`
}

// ArgoRollout is an Argo Rollout. It is simulated as a Deployment.
type ArgoRollout struct {
	Header
	Spec struct {
		Replicated
		Paused bool

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"status"`
}

// Pods implements Workload.
func (r *ReplicationController) Pods() (*PodTemplate, string) { return &r.Spec.Template, templatePath }

// Pods implements Workload.
func (d *DeploymentConfig) Pods() (*PodTemplate, string) { return &d.Spec.Template, templatePath }

// Pods implements Workload.
func (r *ArgoRollout) Pods() (*PodTemplate, string) { return &r.Spec.Template, templatePath }

// Deployers are the kinds that keep a separate set of replicas for each revision.
var Deployers = []string{"Deployment", "Rollout", "DeploymentConfig"}

// Deploys reports whether the kind is in Deployers.
func Deploys(kind string) bool { return slices.Contains(Deployers, kind) }

// DeploymentOf converts an object of any kind in Deployers to the equivalent Deployment.
func DeploymentOf(object Object) *Deployment {
	if d, is := object.(*Deployment); is {
		return d
	}
	d := &Deployment{Header: *object.Head()}
	d.Spec.Replicated = *ReplicatedOf(object)
	switch o := object.(type) {
	case *ArgoRollout:
		d.Spec.Paused = o.Spec.Paused
	case *DeploymentConfig:
		d.Spec.Paused, d.Spec.Strategy.Type = o.Spec.Paused, o.Spec.Strategy.Type
		if params := o.Spec.Strategy.RollingParams; params != nil {
			d.Spec.Strategy.RollingUpdate = &params.RollingUpdate
		}
	}
	return d
}

// Opaque is a custom resource whose operator creates pods that the resource itself doesn't describe.
type Opaque struct {
	Header

	_ struct{} `unread:"*"`
}

// opaqueKinds has one line for each API group, which lists the group and then its kinds.
const opaqueKinds = `
monitoring.coreos.com Prometheus PrometheusAgent Alertmanager ThanosRuler
postgresql.cnpg.io Cluster Pooler
kafka.strimzi.io Kafka KafkaNodePool KafkaConnect KafkaMirrorMaker2 KafkaBridge
core.strimzi.io StrimziPodSet
argoproj.io Rollout ArgoCD
apps.kruise.io CloneSet StatefulSet DaemonSet
serving.knative.dev Service
elasticsearch.k8s.elastic.co Elasticsearch
kibana.k8s.elastic.co Kibana
opensearch.opster.io OpenSearchCluster
acid.zalan.do postgresql
postgres-operator.crunchydata.com PostgresCluster
pxc.percona.com PerconaXtraDBCluster
psmdb.percona.com PerconaServerMongoDB
mongodbcommunity.mongodb.com MongoDBCommunity
mysql.oracle.com InnoDBCluster
k8s.mariadb.com MariaDB
rabbitmq.com RabbitmqCluster
databases.spotahome.com RedisFailover
redis.redis.opstreelabs.in Redis RedisCluster RedisReplication RedisSentinel
clickhouse.altinity.com ClickHouseInstallation
ceph.rook.io CephCluster
operator.victoriametrics.com VMCluster VMSingle VMAgent VMAlert VMAlertmanager
grafana.integreatly.org Grafana
opentelemetry.io OpenTelemetryCollector
k8s.keycloak.org Keycloak
flink.apache.org FlinkDeployment
ray.io RayCluster RayService
kubevirt.io VirtualMachine
`

// IsOpaque reports whether a kind is known to be an Opaque resource.
func IsOpaque(group, kind string) bool { return slices.Contains(OpaqueKinds(group), kind) }

// OpaqueKinds lists the kinds of an API group for which IsOpaque is true.
func OpaqueKinds(group string) []string {
	_, rest, _ := strings.Cut(opaqueKinds, "\n"+group+" ")
	kinds, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(kinds)
}

// These annotations mark a hook, which Helm or Argo CD runs once before or after an install.
const (
	AnnotationHelmHook = "helm.sh/hook"
	AnnotationArgoHook = "argocd.argoproj.io/hook"
)

// IsHook reports whether the object is a Job or Pod that runs as a hook, and so is not a long-running service.
func (h *Header) IsHook() bool {
	return (h.Kind == "Job" || h.Kind == "Pod") && h.Metadata.Annotations[AnnotationHelmHook]+h.Metadata.Annotations[AnnotationArgoHook] != ""
}
