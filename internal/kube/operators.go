package kube

import (
	"slices"
	"strings"
)

// Controlled is the spec of the kinds whose selector is plain labels.
type Controlled struct {
	Replicas        *int64      `help:"Default 1."`
	Selector        Labels      `help:"Default: the template's labels." from:"label"`
	Template        PodTemplate `help:"What each of its pods is made from. A change to it reaches only new pods."`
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

// DeploymentConfig is OpenShift's. It keeps its replicas, and rolls out, as a Deployment does.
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

// ArgoRollout is a Rollout of Argo's. It keeps its replicas, and rolls out, as a Deployment does.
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

// Deployers are the kinds that keep a set of replicas for each revision.
var Deployers = []string{"Deployment", "Rollout", "DeploymentConfig"}

// Deploys reports whether the kind is one of them.
func Deploys(kind string) bool { return slices.Contains(Deployers, kind) }

// DeploymentOf gives the Deployment that stands for an object of such a kind.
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

// Opaque is a resource for which an operator makes pods that the resource does not describe.
type Opaque struct {
	Header

	_ struct{} `unread:"*"`
}

// opaqueKinds has a line for each API group.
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

// IsOpaque reports whether a kind is known to be such a resource.
func IsOpaque(group, kind string) bool {
	_, rest, _ := strings.Cut(opaqueKinds, "\n"+group+" ")
	kinds, _, _ := strings.Cut(rest, "\n")
	return slices.Contains(strings.Fields(kinds), kind)
}

// The annotations of what a tool runs once, round an install.
const (
	AnnotationHelmHook = "helm.sh/hook"
	AnnotationArgoHook = "argocd.argoproj.io/hook"
)

// IsHook reports whether a Job or a Pod is one of those, and so no service.
func (h *Header) IsHook() bool {
	return (h.Kind == "Job" || h.Kind == "Pod") && h.Metadata.Annotations[AnnotationHelmHook]+h.Metadata.Annotations[AnnotationArgoHook] != ""
}
