apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-01T00:00:00Z
  events: [{at: 1m, pressure: n1, resource: memory, short: 3Gi}]
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a, x: z}}
spec: {}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {kubewhen/startup: 20s, kubewhen/usage: "memory=1Gi"}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: "1"}}}]
