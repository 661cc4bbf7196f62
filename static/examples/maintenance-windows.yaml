# AWS maintenance windows
# These use cron(), rate() and at(), with time zones, cutoffs and an offset.
aws ssm create-maintenance-window --name after-third-tuesday \
  --schedule "cron(0 30 23 ? * TUE#3 *)" --schedule-offset 2 \
  --duration 4 --cutoff 1 --allow-unassociated-targets

aws ssm create-maintenance-window --name wednesdays \
  --schedule "cron(0 09 ? * WED *)" \
  --schedule-timezone America/Los_Angeles \
  --start-date 2026-01-01T00:00:00-08:00 \
  --duration 3 --cutoff 1 --allow-unassociated-targets

aws ssm create-maintenance-window --name every-seven-days \
  --schedule "rate(7 days)" --schedule-timezone Asia/Tokyo \
  --start-date 2026-01-06T00:03:15+09:00 \
  --end-date 2026-06-30T00:06:15+09:00 \
  --duration 2 --cutoff 1 --allow-unassociated-targets

aws ssm create-maintenance-window --name one-off \
  --schedule "at(2026-01-16T15:55:00)" \
  --duration 5 --cutoff 2 --allow-unassociated-targets
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2026-01-01T00:00:00Z
  duration: 31d
