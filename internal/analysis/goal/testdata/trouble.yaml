apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-01T00:30:00Z
  duration: 10m
  events:
  - {at: 1m, fail: doomed}
  - {at: 8m, run: kubectl drain old}
---
apiVersion: v1
kind: Node
metadata: {name: doomed, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: safe, labels: {pool: a}}
status: {allocatable: {cpu: 2, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: old, labels: {pool: b}}
status: {allocatable: {cpu: 2, memory: 16Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: hasty}
spec:
  nodeName: doomed
  tolerations:
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
  containers: [{name: main, image: main}]
---
apiVersion: v1
kind: Pod
metadata: {name: patient}
spec:
  nodeName: doomed
  tolerations:
  - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}
  containers: [{name: main, image: main}]
---
apiVersion: v1
kind: Pod
metadata: {name: huge}
spec:
  containers: [{name: main, image: main, resources: {requests: {cpu: 64}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mover}
spec:
  replicas: 1
  selector: {matchLabels: {app: mover}}
  template:
    metadata: {labels: {app: mover}}
    spec:
      nodeSelector: {pool: a}
      containers: [{name: main, image: main, resources: {requests: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pair}
spec:
  replicas: 2
  selector: {matchLabels: {app: pair}}
  template:
    metadata: {labels: {app: pair}}
    spec:
      nodeSelector: {pool: b}
      containers: [{name: main, image: main}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: pair}
spec: {minAvailable: 2, selector: {matchLabels: {app: pair}}}
---
apiVersion: v1
kind: Pod
metadata: {name: twin, namespace: one}
spec:
  nodeName: safe
  containers: [{name: main, image: main}]
---
apiVersion: v1
kind: Pod
metadata: {name: twin, namespace: two}
spec:
  nodeName: safe
  containers: [{name: main, image: main}]
