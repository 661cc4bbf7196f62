apiVersion: kubewhen/v1
kind: Scenario
spec: {start: 2027-03-04T12:00:00Z}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 500m, memory: 4Gi}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec: {limits: [{type: Container, defaultRequest: {cpu: 100m}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: a, image: app}, {name: b, image: proxy}]}
