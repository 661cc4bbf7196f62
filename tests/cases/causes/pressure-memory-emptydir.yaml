apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-01T00:00:00Z
  events: [{at: 1m, pressure: n1, resource: disk, short: 1Gi}]
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a, x: z}}
spec: {}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  replicas: 1
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}, annotations: {kubewhen/startup: 20s, kubewhen/usage: "emptyDir/shm=4Gi"}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: "1"}}}]
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: b}
spec:
  replicas: 1
  selector: {matchLabels: {app: b}}
  template:
    metadata: {labels: {app: b}, annotations: {kubewhen/startup: 20s, kubewhen/usage: "ephemeral-storage=2Gi"}}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: "1"}}}]
