apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-01T00:30:00Z
  duration: 5h
---
aws ssm create-maintenance-window --name patching --schedule "cron(0 22 ? * TUE#2 *)" --schedule-offset 2 \
  --duration 2 --cutoff 1 --allow-unassociated-targets
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: repeats}
spec:
  schedule: "30 1 * * *"
  timeZone: America/New_York
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "10"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: minutely}
spec:
  schedule: "* * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "10"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: secondly}
spec:
  schedule: "@every 10s"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "10"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: suspended}
spec:
  schedule: "0 2 * * *"
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "10"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: no-time}
spec:
  schedule: "0 2 * * *"
  startingDeadlineSeconds: 0
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "10"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: allow}
spec:
  schedule: "0 * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "4800"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: forbid}
spec:
  schedule: "0 * * * *"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "4800"]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: late}
spec:
  schedule: "0 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: main, args: [sleep, "4800"]}]
