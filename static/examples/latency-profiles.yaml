# OpenShift latency profiles
# A new profile changes the default toleration only for new pods.
apiVersion: config.openshift.io/v1
kind: Node
metadata: {name: cluster}
spec:
  # The other profiles are Default and LowUpdateSlowReaction.
  workerLatencyProfile: MediumUpdateAverageReaction
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 15m
  events:
  - {at: 2m, fail: worker-1}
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
  tolerations:  # The pod got these before the profile changed.
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  containers: [{name: main, image: nginx}]
