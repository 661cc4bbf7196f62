# Eviction under memory pressure
# The kubelet evicts the pod furthest over its request, not the largest.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 12m
  events:
  - {at: 2m, pressure: node-1, resource: memory, short: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: db}
spec:
  replicas: 1
  selector: {matchLabels: {app: db}}
  template:
    metadata:
      labels: {app: db}
      annotations: {kubewhen/usage: memory=7Gi}
    spec:
      containers:
      - name: main
        image: db
        resources: {requests: {memory: 8Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 1
  selector: {matchLabels: {app: cache}}
  template:
    metadata:
      labels: {app: cache}
      annotations: {kubewhen/usage: memory=3Gi}
    spec:
      containers:
      - name: main
        image: cache
        resources: {requests: {memory: 256Mi}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: cache}
spec:
  minAvailable: 1
  selector: {matchLabels: {app: cache}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {kubewhen/usage: memory=1200Mi}
    spec:
      containers:
      - name: main
        image: web
        resources: {requests: {memory: 1Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {topology.kubernetes.io/zone: a}
status: {allocatable: {cpu: 4, memory: 16Gi}}
