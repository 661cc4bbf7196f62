# Tour
# A CronJob fires, pods land, a node dies: edit anything.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T08:58:00+01:00
  duration: 30m
  events:
  - {at: 5m, fail: worker-1}
  expect:
  - web is evicted after 5m50s
  - report completes at least 3 Jobs
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "*/10 * * * *"
  timeZone: Europe/Berlin
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: report, image: busybox, args: [sleep, "150"]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: nginx
        resources: {requests: {cpu: 1, memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 3
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      tolerations:  # leave a silent node sooner than web does
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 60
      containers:
      - name: cache
        image: redis
        resources: {requests: {cpu: 500m, memory: 1Gi}}
