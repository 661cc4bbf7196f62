// Package placement decides where a pod goes, as kube-scheduler 1.37's default profile does with every node scored.
//
// Each rule has a file under its upstream plugin name, and registry.go puts them in order. Three caches make an
// attempt cost a few nanoseconds a node, and none of them can change a result:
//
//   - a plan remembers, for pods that are alike, all that depends on one node alone, and redoes only the nodes that changed;
//   - a tally counts the pods that one selector matches on each node, and catches up from the latest changes;
//   - the catalog finds pods and affinity terms by label, so that a new tally need not look at every pod.
package placement
