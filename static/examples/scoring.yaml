# Filtering and scoring
# The scheduler drops the nodes that can't run the pod, and scores the rest.
apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 50
        preference:
          matchExpressions:
          - {key: disk, operator: In, values: [ssd]}
  containers:
  - name: api
    image: api
    resources:
      requests: {cpu: 1500m, memory: 2Gi}
---
apiVersion: v1
kind: Node
metadata: {name: fast, labels: {disk: ssd}}
status: {allocatable: {cpu: 2, memory: 8Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: roomy, labels: {disk: hdd}}
status: {allocatable: {cpu: 8, memory: 32Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: tiny, labels: {disk: ssd}}
status: {allocatable: {cpu: 1, memory: 4Gi}}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 10m
