# Two CronJobs have Jobs that run for longer than their interval. One waits, and one replaces its Job.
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
kind: CronJob
metadata: {name: waits}
spec:
  schedule: "* * * * *"
  suspend: true
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata:
          labels: {app: waits}
          annotations: {kubewhen/runtime: 100s, kubewhen/shutdown: 2s}
        spec:
          restartPolicy: Never
          containers: [{name: app, image: "app:1"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: replaces}
spec:
  schedule: "* * * * *"
  suspend: true
  concurrencyPolicy: Replace
  jobTemplate:
    spec:
      template:
        metadata:
          labels: {app: replaces}
          annotations: {kubewhen/runtime: 100s, kubewhen/shutdown: 2s}
        spec:
          restartPolicy: Never
          containers: [{name: app, image: "app:1"}]
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  duration: 290s
  events:
  - {at: 2s, run: 'kubectl patch cronjob waits -p ''{"spec":{"suspend":false}}'''}
  - {at: 2s, run: 'kubectl patch cronjob replaces -p ''{"spec":{"suspend":false}}'''}
