# Spot interruption
# The PDB allows one eviction at a time, but the nodes are reclaimed in 2m.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 15m
  events:
  - {at: 2m, reclaim: {pool: spot}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 4
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference: {matchExpressions: [{key: eks.amazonaws.com/nodegroup, operator: In, values: [spot]}]}
      containers:
      - name: main
        image: api
        resources: {requests: {cpu: 1}}
        readinessProbe: {tcpSocket: {port: 8080}, initialDelaySeconds: 90}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: api}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: api}}
---
apiVersion: v1
kind: Node
metadata:
  name: spot-1
  labels: {eks.amazonaws.com/nodegroup: spot, topology.kubernetes.io/zone: a}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: spot-2
  labels: {eks.amazonaws.com/nodegroup: spot, topology.kubernetes.io/zone: b}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: steady-1
  labels: {eks.amazonaws.com/nodegroup: steady, topology.kubernetes.io/zone: a}
status: {allocatable: {cpu: 8, memory: 32Gi}}
