package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/engine"
)

// postgres has an instance on each of the first nodes, and the two PDBs that CloudNativePG creates. The first instance is the primary.
func postgres(instances int, labels string) string {
	text := hosts(labels, "a1", "a2", "a3", "a4")
	for i := range instances {
		role := map[bool]string{true: "primary", false: "replica"}[i == 0]
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: pg-%d, uid: u, labels: {cnpg.io/cluster: pg, cnpg.io/instanceRole: %s}, "+
			"annotations: {kubewhen/startup: 1m}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: pg, controller: true}]}, "+
			"spec: {nodeName: a%[1]d, containers: [{name: c, image: i}]}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}\n", i+1, role)
	}
	budget := func(name, role string) string {
		return object("policy/v1", "PodDisruptionBudget", name, "spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/cluster: pg, cnpg.io/instanceRole: "+role+"}}}")
	}
	if instances > 2 {
		text += budget("pg", "replica")
	}
	return text + budget("pg-primary", "primary")
}

const drainA1 = "events: [{run: kubectl drain a1}]"

func TestAnOperatorMovesItsPrimary(t *testing.T) {
	zalando := strings.NewReplacer("cnpg.io/cluster", "cluster-name", "cnpg.io/instanceRole", "spilo-role", ": primary", ": master").Replace(postgres(2, onKubeadm))
	factCases{
		// kubectl retries after 5s, and the pod takes 30s to stop.
		"CloudNativePG":                  {postgres(3, onKubeadm) + story(drainA1), "1 event SwitchingOver 0s .*from `pg-1`", "1 drain a1 at 0s drained 35s;.*CloudNativePG to move the primary"},
		"Zalando":                        {zalando + story(drainA1), "1 drain a1 at 0s drained 35s"},
		"a replica":                      {postgres(3, onKubeadm) + story("events: [{run: kubectl drain a2}]"), "0 event SwitchingOver", "1 drain a2 at 0s drained 30s"},
		"one instance":                   {postgres(1, onKubeadm) + story(drainA1), "1 drain a1 at 0s waiting;.*Don't loosen the PDB"},
		"a replica is down":              {postgres(3, onKubeadm) + story("events: [{fail: a3}, {at: 2m, run: kubectl drain a1}]"), "0 event SwitchingOver", "1 drain a1 at 2m waiting"},
		"an EKS upgrade":                 {postgres(3, onEKS) + story("events: [{upgrade: {}}]"), "1 upgrade at 0s finished"},
		"Karpenter checks the PDB first": {postgres(2, onKarpenter) + story("events: [{upgrade: a1}]"), "0 event SwitchingOver", "1 upgrade at 0s waiting"},
	}.check(t)
}

func TestAnOperatorsPDBIsNeverLoosened(t *testing.T) {
	guarded := func(name, label, owner string) string {
		workload := strings.Replace(app("StatefulSet", "db", 1, "1", prefersA1), "labels: {app: db}", "labels: {app: db, "+label+"}", 1)
		return hosts(onKubeadm, "a1", "a2") + workload + fmt.Sprintf("---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: %s, ownerReferences: [%s]}, "+
			"spec: {maxUnavailable: 0, selector: {matchLabels: {%s}}}}\n", name, owner, label)
	}
	codes := func(text string) (codes []string) {
		for _, f := range engine.Review(text, engine.Options{Now: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC), Fixes: 9}).Findings {
			codes = append(codes, f.Code)
			if f.Fix != nil && strings.Contains(f.Fix.Title, "in PDB") {
				codes = append(codes, "loosened")
			}
		}
		return codes
	}
	for operator, text := range map[string]string{
		"Strimzi":     guarded("kafka", "strimzi.io/cluster: k", ""),
		"ECK":         guarded("es", "elasticsearch.k8s.elastic.co/cluster-name: es", ""),
		"Longhorn":    guarded("instance-manager", "longhorn.io/component: instance-manager", ""),
		"Rook":        guarded("rook-ceph-osd", "tier: osd", ""),
		"An operator": guarded("db", "tier: db", "{apiVersion: example.com/v1, kind: Database, name: db}"),
	} {
		assertFacts(t, text+story(drainA1), "1 drain a1 at 0s unknown;.* "+operator+" manages this PDB")
		assertFacts(t, text+story("events: [{upgrade: {}, like: aks}]"), "1 upgrade at 0s unknown")
		assert.Contains(t, codes(text), "unknown", operator)
		assert.NotContains(t, codes(text), "drain-blocked", operator)
	}
	assert.Subset(t, codes(guarded("db", "tier: db", "{apiVersion: apps/v1, kind: StatefulSet, name: db}")), []string{"drain-blocked", "loosened"})
	assert.NotContains(t, codes(postgres(3, onKubeadm)), "drain-blocked")
	assert.Contains(t, codes(postgres(1, onKubeadm)), "drain-blocked")
	assert.NotContains(t, codes(postgres(1, onKubeadm)), "loosened")
}
