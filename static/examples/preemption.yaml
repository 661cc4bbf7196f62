# Preemption
# A high-priority pod preempts another pod, despite that pod's PDB.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 10m
  events:
  - {at: 2m, run: kubectl scale deployment checkout --replicas=1}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000  # Try adding preemptionPolicy: Never.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: indexer}
spec:
  maxUnavailable: 0  # Preemption can violate a PDB.
  selector: {matchLabels: {app: indexer}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 0
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      priorityClassName: urgent
      containers:
      - name: checkout
        image: checkout
        resources: {requests: {cpu: 2, memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: indexer}
spec:
  replicas: 3  # Each pod takes 3 of a worker's 4 CPUs.
  selector: {matchLabels: {app: indexer}}
  template:
    metadata: {labels: {app: indexer}}
    spec:
      containers:
      - name: indexer
        image: indexer
        resources: {requests: {cpu: 3, memory: 4Gi}}
