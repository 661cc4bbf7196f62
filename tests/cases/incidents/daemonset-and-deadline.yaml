# A DaemonSet is partway through an update, and a Deployment's rollout is nearing its progress deadline.
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {topology.kubernetes.io/zone: b}}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: n3, labels: {topology.kubernetes.io/zone: c}}
status: {allocatable: {cpu: "4", memory: 16Gi, pods: "110"}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  minReadySeconds: 20
  selector: {matchLabels: {app: agent}}
  template:
    metadata:
      labels: {app: agent}
      annotations: {kubewhen/startup: 20s, kubewhen/shutdown: 2s}
    spec:
      containers: [{name: app, image: "app:1", resources: {requests: {cpu: 100m}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  progressDeadlineSeconds: 70
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {kubewhen/shutdown: 2s}
    spec:
      containers: [{name: app, image: "app:1", resources: {requests: {cpu: 100m}}}]
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  duration: 160s
  events:
  - {at: 5s, run: 'kubectl set image daemonset/agent app=app:2'}
  - {at: 5s, run: 'kubectl patch deployment web -p ''{"spec":{"template":{"metadata":{"annotations":{"kubewhen/startup":"never"}}}}}'''}
  - {at: 60s, run: kubectl rollout status deployment/web}
