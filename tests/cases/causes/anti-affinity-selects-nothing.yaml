apiVersion: kubewhen/v1
kind: Scenario
spec: {start: 2027-03-04T12:00:00Z}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 2
  selector: {matchLabels: {app.kubernetes.io/component: front}}
  template:
    metadata: {labels: {app.kubernetes.io/component: front}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector: {matchLabels: {role: front}}
      containers: [{name: c, image: app}]
