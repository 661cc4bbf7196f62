# A volume on a failed node
# The new pod is scheduled after 5m50s, but can't start until the volume is released.
apiVersion: kubewhen/v1
kind: Scenario
spec:
  start: 2027-03-15T09:00:00Z
  duration: 30m
  events:
  - {at: 2m, fail: a-1}
  # Without this taint, redis stays down. Deleting the Node also releases the volume, after 6m.
  - {at: 15m, run: "kubectl taint node a-1 node.kubernetes.io/out-of-service=:NoExecute"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: redis}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: redis}}
  template:
    metadata: {labels: {app: redis}}
    spec:
      containers:
      - name: main
        image: redis
        resources: {requests: {cpu: 1}}
        readinessProbe: {tcpSocket: {port: 6379}, initialDelaySeconds: 30}
      volumes:
      - {name: data, persistentVolumeClaim: {claimName: data}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  storageClassName: disk
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 10Gi}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disk}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: a-1, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 8, memory: 32Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: a-2, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 2, memory: 8Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: b-1, labels: {topology.kubernetes.io/zone: b}}
status: {allocatable: {cpu: 4, memory: 16Gi}}
