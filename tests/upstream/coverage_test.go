package upstream

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// coverage counts the situations that the random clusters have exercised. Agreement means little if a situation never occurs.
type coverage map[string]int

// Each of these phrases must appear in a message from the real scheduler, or in the engine's explanation of the same attempt.
var phrases = []string{
	"no nodes available", "not found", "preemptionPolicy=Never", "terminating pod on the nominated node", "found a potential placement",
	"Preemption is not helpful", "No preemption victims found",
	"unbound immediate", "is being deleted", "bound to non-existent persistentvolume", "waiting for ephemeral volume controller", "pod is not owner",
	"was nominated", "share the highest score", "is the only node that passes",
	"is the only node where", "violate a PDB", "highest priority among its victims is lower", "sum of its victims' priorities", "needs fewer victims", "started more recently", "equally good for preemption",
}

var refusals = []string{
	notNamed, "pod affinity terms conflict", "node(s) were unschedulable", "node(s) had untolerated taint(s)",
	"node(s) didn't match scheduler-enforced node affinity", "node(s) didn't match Pod's node affinity/selector",
	"node(s) didn't have free ports for the requested pod ports", "Too many pods",
	"Insufficient cpu", "Insufficient memory", "Insufficient ephemeral-storage", "Insufficient " + gpu, "Insufficient " + hugePages,
	"node(s) didn't match pod topology spread constraints (missing required label)", "node(s) didn't match pod topology spread constraints",
	"node(s) didn't match pod affinity rules", "node(s) didn't match pod anti-affinity rules", "node(s) didn't satisfy existing pods anti-affinity rules",
	"node(s) had no available disk", "node(s) exceed max volume count", ebs + " CSI driver is not installed on the node",
	"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
	"node(s) didn't match PersistentVolume's node affinity", "node(s) didn't find available persistent volumes to bind", "node(s) had no available volume zone",
}

var situations = []string{
	"configuration refused", "implicit spread ranks", "a nominated pod is in the way", "a nomination is displaced", "a pod is spared",
	"a victim breaks a budget", "a victim is already terminating", "a replica follows", "a DaemonSet's pod is placed",
	"a free volume is bound", "a volume is provisioned",
}

func (c coverage) when(condition bool, key string) {
	if condition {
		c[key]++
	}
}

func (c coverage) note(subject *twinPod, expected answer, e placement.Explanation) {
	c["attempts"]++
	for _, phrase := range phrases {
		c.when(strings.Contains(expected.Message+say.Placement(&e), phrase), "says: "+phrase)
	}
	for _, rejected := range expected.Rejected {
		for reason := range strings.SplitSeq(rejected.Reason, ", ") {
			c["refuses: "+reason]++
		}
	}
	for _, scores := range expected.Scores {
		for i, s := range scores {
			if best := expected.Scores[expected.Best[0]]; len(best) > i && best[i].Weighted != s.Weighted {
				c["ranks: "+s.Plugin]++
				c.when(s.Plugin == "PodTopologySpread" && subject.real.Spec.TopologySpreadConstraints == nil, "implicit spread ranks")
			}
		}
	}
	for _, v := range e.Nodes {
		c.when(len(v.Refusals) > 0 && strings.Contains(strings.Join(v.Refusals[0].Details, ""), "nominated"), "a nominated pod is in the way")
	}
	c.when(expected.Displaced != nil, "a nomination is displaced")
	c.when(subject.replica, "a replica follows")
	c.when(subject.own.OnlyNode != "" && expected.Best != nil, "a DaemonSet's pod is placed")
	if chosen, preempts := expected.Candidates[expected.Nominated]; preempts {
		c.when(e.Candidates[0].Spared != nil, "a pod is spared")
		c.when(chosen.Violations > 0, "a victim breaks a budget")
		c.when(len(chosen.Victims) > len(expected.Victims), "a victim is already terminating")
	}
}

func (c coverage) requireEverything(t *testing.T) {
	for prefix, keys := range map[string][]string{"says: ": phrases, "refuses: ": refusals, "ranks: ": scorePlugins, "": situations} {
		for _, key := range keys {
			assert.Positive(t, c[prefix+key], "never exercised: %s%s", prefix, key)
		}
	}
}
