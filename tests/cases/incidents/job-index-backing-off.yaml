# Each index of a Job is backing off, and another Job is nearing its deadline.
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
apiVersion: batch/v1
kind: Job
metadata: {name: shards}
spec:
  suspend: true
  completionMode: Indexed
  completions: 2
  parallelism: 2
  backoffLimitPerIndex: 3
  template:
    metadata:
      labels: {app: shards}
      annotations: {kubewhen/runtime: 5s, kubewhen/outcome: Failed}
    spec:
      restartPolicy: Never
      containers: [{name: app, image: "app:1"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: slow}
spec:
  suspend: true
  activeDeadlineSeconds: 80
  ttlSecondsAfterFinished: 20
  template:
    metadata:
      labels: {app: slow}
      annotations: {kubewhen/runtime: 10m, kubewhen/shutdown: 2s}
    spec:
      restartPolicy: Never
      containers: [{name: app, image: "app:1"}]
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  duration: 140s
  events:
  - {at: 2s, run: 'kubectl patch job shards -p ''{"spec":{"suspend":false}}'''}
  - {at: 2s, run: 'kubectl patch job slow -p ''{"spec":{"suspend":false}}'''}
