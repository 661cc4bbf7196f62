# Will the upgrade finish?
# One PDB allows no evictions, so GKE waits 1h and then deletes the pod anyway.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  events:
  - {at: 2m, upgrade: {pool: main}, like: gke}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: web
        resources: {requests: {cpu: 1}}
        readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 40}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: web}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger}
spec:
  replicas: 1
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      containers:
      - name: main
        image: ledger
        resources: {requests: {cpu: 1}}
        readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ledger}
spec:
  minAvailable: 1  # Give ledger a second replica to unblock the drain.
  selector: {matchLabels: {app: ledger}}
---
apiVersion: v1
kind: Node
metadata:
  name: main-a
  labels: {cloud.google.com/gke-nodepool: main, topology.kubernetes.io/zone: a}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: main-b
  labels: {cloud.google.com/gke-nodepool: main, topology.kubernetes.io/zone: b}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: main-c
  labels: {cloud.google.com/gke-nodepool: main, topology.kubernetes.io/zone: c}
status: {allocatable: {cpu: 4, memory: 16Gi}}
