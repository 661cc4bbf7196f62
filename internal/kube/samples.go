package kube

const (
	sampleNode = `  labels: {topology.kubernetes.io/zone: a}
status:
  allocatable: {cpu: "4", memory: 16Gi, pods: "110"}
`
	samplePod = `spec:
  containers:
  - name: app
    image: nginx
    resources:
      requests: {cpu: 500m, memory: 256Mi}
`
	sampleSelector = `  selector:
    matchLabels: {app: web}
`
	sampleTemplate = `  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: nginx
        resources:
          requests: {cpu: 500m, memory: 256Mi}
`
	sampleReplicas = "spec:\n  replicas: 3\n" + sampleSelector + sampleTemplate
	sampleJob      = `spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: job, image: busybox, command: [sleep, "60"]}
`
	sampleCronJob = `spec:
  schedule: "30 2 * * *"
  timeZone: Etc/UTC
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: job, image: busybox, command: [sleep, "60"]}
`
	sampleAutoscaler = `spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 10
`
	sampleLimitRange = `spec:
  limits:
  - type: Container
    defaultRequest: {cpu: 250m, memory: 256Mi}
`
	sampleClaim = `spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
`
	sampleVolume = `spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - {key: topology.kubernetes.io/zone, operator: In, values: [a]}
`
	sampleClass = `  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
`
)

// SampleNodes returns the nodes that are used when the input has none.
func SampleNodes() []*Node {
	nodes := make([]*Node, 3)
	for i := range nodes {
		nodes[i] = &Node{Header: Header{APIVersion: "v1", Kind: "Node"}}
		nodes[i].Metadata = Meta{Name: "worker-" + "123"[i:i+1], Labels: Labels{LabelZone: "abc"[i : i+1]}}
		nodes[i].Status.Allocatable = ResourceList{
			CPU: QuantityOf(CPU, 4000), Memory: QuantityOf(Memory, 16<<30), PodCount: QuantityOf(PodCount, 110),
		}
	}
	return nodes
}
