// Package placement decides which node a pod is scheduled on. It simulates kube-scheduler 1.37 with all nodes scored.
//
// Each plugin is in a file with its upstream name, and registry.go puts the plugins in order. Three caches bring the cost of
// a scheduling attempt down to a few nanoseconds per node. None of them can change a result.
//
//   - A plan caches, for similar pods, every result that depends on a single node. It recomputes only the nodes that changed.
//   - A tally counts the pods that one selector matches on each node. It is updated from a log of recent changes.
//   - The catalog indexes pods and affinity terms by label, so that a new tally doesn't have to look at every pod.
package placement
