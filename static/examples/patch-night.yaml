# Patch night
# A PDB blocks a drain, a backup is delayed, and a spot node fails.
aws ssm create-maintenance-window --name patching \
  --schedule "cron(0 1 ? * THU *)" --schedule-timezone UTC \
  --duration 2 --cutoff 1 --allow-unassociated-targets
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-01-14T00:45:00Z
  duration: 2h45m
  events:
  - {window: patching, run: kubectl drain storage-1}
  - {window: patching, edge: end, run: kubectl uncordon storage-1}
  - {at: 75m, fail: spot-1}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec:
  minAvailable: 1  # db has only one replica, so this blocks the drain.
  selector: {matchLabels: {app: db}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "30 1 * * *"
  timeZone: Etc/UTC
  jobTemplate:
    spec:
      template:
        spec:
          nodeSelector: {pool: storage}  # Cordoned until 03:00.
          restartPolicy: Never
          containers:
          - {name: backup, image: busybox, args: [sleep, "900"]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      nodeSelector: {pool: storage}
      containers: [{name: db, image: postgres}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {pool: spot}
      containers:
      - name: web
        image: nginx
        resources: {requests: {cpu: 1, memory: 2Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: storage-1, labels: {pool: storage}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: spot-1, labels: {pool: spot}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: spot-2, labels: {pool: spot}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
