# Node pool autoscaling
# The pool adds nodes for Pending pods until it reaches its maximum size.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 20m
  nodePools:
  - {name: main, selector: pool=main, max: 4, bootTime: 3m}
  events:
  - {at: 2m, run: "kubectl scale deployment worker --replicas 6"}
  - {at: 10m, run: "kubectl scale deployment worker --replicas 9"}  # Only 8 pods fit on 4 nodes.
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  replicas: 4
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers:
      - name: main
        image: worker
        resources: {requests: {cpu: 1500m}}
---
apiVersion: v1
kind: Node
metadata:
  name: main-a
  labels: {pool: main, topology.kubernetes.io/zone: a}
status: {allocatable: {cpu: 4, memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata:
  name: main-b
  labels: {pool: main, topology.kubernetes.io/zone: b}
status: {allocatable: {cpu: 4, memory: 16Gi}}
