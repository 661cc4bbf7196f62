# Latency profiles
# A profile shortens the wait only for pods created under it.
apiVersion: config.openshift.io/v1
kind: Node
metadata: {name: cluster}
spec:
  # Or Default, or LowUpdateSlowReaction.
  workerLatencyProfile: MediumUpdateAverageReaction
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 15m
  events:
  - {at: 2m, fail: worker-1}
  expect:
  - new-pod is evicted after 180s  # 2 min of grace + 60 s
  - old-pod is evicted after 420s  # 2 min of grace + 300 s
---
apiVersion: v1
kind: Pod
metadata: {name: new-pod}
spec:
  nodeSelector: {kubernetes.io/hostname: worker-1}
  containers: [{name: main, image: nginx}]
---
apiVersion: v1
kind: Pod
metadata: {name: old-pod}
spec:
  nodeSelector: {kubernetes.io/hostname: worker-1}
  tolerations:  # what it was given before the profile changed
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  containers: [{name: main, image: nginx}]
