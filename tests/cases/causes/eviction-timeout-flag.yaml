apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-04T12:00:00Z
  kubernetesVersion: "1.26"
  events: [{at: 1m, fail: n1}]
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: cp}, spec: {taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}}
- {apiVersion: v1, kind: Node, metadata: {name: n1}}
- {apiVersion: v1, kind: Node, metadata: {name: n2}}
---
apiVersion: v1
kind: Pod
metadata:
  name: kube-controller-manager-cp
  namespace: kube-system
  labels: {component: kube-controller-manager, tier: control-plane}
  annotations: {kubernetes.io/config.mirror: abc, kubernetes.io/config.source: file}
spec:
  nodeName: cp
  tolerations: [{operator: Exists, effect: NoExecute}]
  containers:
  - name: kube-controller-manager
    image: registry.k8s.io/kube-controller-manager:v1.26.15
    command: [kube-controller-manager, --leader-elect=true, --pod-eviction-timeout=30s]
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {nodeName: n1, containers: [{name: c, image: app}]}
