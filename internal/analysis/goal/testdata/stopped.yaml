apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: c, image: i}]}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: hungry}
spec:
  replicas: 1
  selector: {matchLabels: {app: hungry}}
  template:
    metadata: {labels: {app: hungry}, annotations: {kubewhen/usage: memory=2Gi}}
    spec: {containers: [{name: c, image: i}]}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  events:
  - {at: 1m, pressure: [worker-1, worker-2, worker-3], short: 1Gi}
  - {at: 10m, upgrade: {}, drainTimeout: 5m}
