# CronJobs
# See when each schedule fires, and which runs start after an outage.
apiVersion: batch/v1
kind: CronJob
metadata: {name: minutely}
spec:
  schedule: "* * * * *"  # This runs despite TooManyMissedTimes.
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "10"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: with-deadline}
spec:
  schedule: "* * * * *"
  startingDeadlineSeconds: 200  # A deadline avoids that warning.
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "10"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: mondays}
spec:
  schedule: "0 3 * * 1"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "10"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: friday-or-13th}
spec:
  schedule: "0 0 13 * 5"  # Only one day field has to match.
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "10"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: even-hours}
spec:
  schedule: "0 0-23/2 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "10"]}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-04-05T08:28:30Z
  duration: 2h
  events:  # The controller is down from 08:29:10 until 10:21:10.
  - {at: 40s, outage: controller-manager, for: 1h52m}
