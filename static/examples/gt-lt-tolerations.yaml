# Gt and Lt tolerations
# Tolerations can compare numbers. tolerationSeconds is not a grace period.
apiVersion: v1
kind: Pod
metadata: {name: payments}
spec:
  tolerations:
  - key: failure-probability
    operator: Lt  # This tolerates taint values below 5.
    value: "5"
    effect: NoExecute
    tolerationSeconds: 30  # This counts from scheduling. Try removing it.
  containers: [{name: main, image: payments}]
---
apiVersion: v1
kind: Pod
metadata: {name: batch}
spec:
  tolerations:
  - key: failure-probability
    operator: Gt  # This tolerates taint values above 10.
    value: "10"
    effect: NoExecute
    tolerationSeconds: 60
  containers: [{name: main, image: batch}]
---
apiVersion: v1
kind: Node
metadata: {name: spot}
spec:
  taints:
  - {key: failure-probability, value: "15", effect: NoExecute}
---
apiVersion: v1
kind: Node
metadata: {name: ondemand}
spec:
  taints:
  - {key: failure-probability, value: "2", effect: NoExecute}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 2m
