apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-01T00:30:00Z
  duration: 10m
  events:
  - {at: 1m, run: kubectl drain worker-1}
  expect: [web is running, web is happy]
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
      containers: [{name: main, image: main}]
