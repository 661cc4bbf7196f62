# Overlapping nightly schedules
# Compare schedules from five tools, and see which overlap the patch window.
resource "aws_ssm_maintenance_window" "patching" {
  name     = "patching"
  schedule = "cron(0 2 ? * SUN *)"
  duration = 3
  cutoff   = 1
}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: database, annotations: {kubewhen/runtime: 40m}}
spec:
  schedule: "0 15 2 * * *"  # The first field is seconds.
  cluster: {name: main}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: volumes, annotations: {kubewhen/runtime: 25m}}
spec:
  schedule: "0 */6 * * *"
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: billing, annotations: {kubewhen/runtime: 20m}}
spec:
  schedules: ["30 1 * * *"]  # The DST change skips 01:30 tonight.
  timezone: Europe/London
  workflowSpec: {entrypoint: main}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: reports}
spec:
  schedule: "0 */2 * * *"
  timeZone: Etc/UTC
  jobTemplate:
    spec:
      template:
        metadata:
          annotations: {kubewhen/runtime: 35m}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            image: reports
            resources: {requests: {cpu: "1", memory: 2Gi}}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-27T23:30:00Z  # London's clocks go forward at 01:00.
  duration: 4h
