# Why is my pod Pending?
# None of the four nodes can run this pod, each for a different reason.
apiVersion: v1
kind: Pod
metadata: {name: search}
spec:
  nodeSelector: {disk: ssd}
  containers:
  - name: search
    image: opensearch
    resources: {requests: {cpu: 4, memory: 8Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: small, labels: {disk: ssd}}
status: {allocatable: {cpu: 2, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: spinning, labels: {disk: hdd}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: gpu, labels: {disk: ssd}}
spec:
  taints: [{key: dedicated, value: ml, effect: NoSchedule}]
status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: cordoned, labels: {disk: ssd}}
spec: {unschedulable: true}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 10m
