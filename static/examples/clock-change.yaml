# Daylight saving time
# In New York, 02:30 is skipped in March and 01:30 repeats in November.
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "30 2 * * *"  # There is no 02:30 on 14 March.
  timeZone: America/New_York
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "600"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: billing}
spec:
  schedule: "30 1 * * *"  # 01:30 happens twice on 7 November.
  timeZone: America/New_York
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "600"]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: cleanup}
spec:
  schedule: "30 3 * * *"  # Neither DST change affects 03:30.
  timeZone: America/New_York
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: busybox, args: [sleep, "600"]}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-12T12:00:00-05:00
  duration: 4d
