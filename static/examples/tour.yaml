# Tour
# A CronJob runs, and a node fails.
# Press Play, then try editing this YAML.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T08:59:00Z
  duration: 10m
  events:
  - {at: 2m, fail: worker-1}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: "*/5 * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: report
            image: busybox
            args: [sleep, "50"]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: nginx}
