apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:08:11Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: a
    name: n1
    resourceVersion: "88"
    uid: a52bf064-b6fd-4ccf-8670-7794283d8ea5
  spec: {}
  status:
    allocatable:
      cpu: "4"
      memory: 16Gi
      pods: "110"
    capacity:
      cpu: "4"
      memory: 16Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:08:11Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n2
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: n2
    resourceVersion: "90"
    uid: 2b1b5ccb-01c0-458e-90b2-bb5b51340812
  spec: {}
  status:
    allocatable:
      cpu: "4"
      memory: 16Gi
      pods: "110"
    capacity:
      cpu: "4"
      memory: 16Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:08:11Z"
      lastTransitionTime: "2027-01-04T12:08:11Z"
      reason: Kubelet
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:08:04Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "12"
    uid: 7e92aff6-8268-4ff4-a9cb-d31fd8934b17
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:08:04Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "21"
    uid: 6340f230-0676-4e7c-a94b-9bf1479bb928
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:08:04Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "6"
    uid: 4a7054f5-0b71-45a2-bd8f-588def4b6a09
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:08:04Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "3"
    uid: 1185545a-54c2-4ac6-b7b9-ed7becf8503b
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must run in the cluster, but can
    be moved to another node if necessary.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:08:05Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: a287ae2d-6925-46d3-a348-3b15765e42b8
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:08:05Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: f89abca7-dfe3-441b-9347-177ef4a8d50c
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-index-failure-count: "2"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:09:14Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: shards-0-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-0-46727
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "178"
    uid: 650386fb-5600-4894-a490-fc1b8568b8cb
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-0
    nodeName: n2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:19Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:19Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:14Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:09:19Z"
          startedAt: "2027-01-04T12:09:14Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:09:14Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-index-failure-count: "1"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:08:49Z"
    generateName: shards-0-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-0-nbh7h
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "173"
    uid: 54f0ead9-b48c-482d-a28a-470e6da9543f
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-0
    nodeName: n2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:54Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:54Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:49Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:08:54Z"
          startedAt: "2027-01-04T12:08:49Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:08:49Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-index-failure-count: "0"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:08:34Z"
    generateName: shards-0-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "0"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-0-qc9zm
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "148"
    uid: d0567c0c-7f8a-4ac2-b3d3-cde5a7065db7
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-0
    nodeName: n2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:39Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:39Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:34Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:08:39Z"
          startedAt: "2027-01-04T12:08:34Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:08:34Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-index-failure-count: "2"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:09:14Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: shards-1-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-1-55cmq
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "177"
    uid: 1d5f8728-5b71-42bc-805a-de9a99ec2cdf
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-1
    nodeName: n1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:19Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:19Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:09:14Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:09:19Z"
          startedAt: "2027-01-04T12:09:14Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:09:14Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-index-failure-count: "0"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:08:34Z"
    generateName: shards-1-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-1-nnt8k
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "147"
    uid: f2dc09f4-7059-456d-9c26-9f34971ec4af
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-1
    nodeName: n1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:39Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:39Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:34Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:08:39Z"
          startedAt: "2027-01-04T12:08:34Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:08:34Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-index-failure-count: "1"
      kubewhen/outcome: Failed
      kubewhen/runtime: 5s
    creationTimestamp: "2027-01-04T12:08:49Z"
    generateName: shards-1-
    generation: 1
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-completion-index: "1"
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards-1-zphfv
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: shards
      uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    resourceVersion: "174"
    uid: 63b2dc49-28eb-4206-aa5e-f50d3c5c8b74
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.labels['batch.kubernetes.io/job-completion-index']
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: shards-1
    nodeName: n2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:54Z"
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:54Z"
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:49Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2027-01-04T12:08:54Z"
          startedAt: "2027-01-04T12:08:49Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2027-01-04T12:08:49Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/runtime: 10m
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:08:34Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: slow-
    generation: 1
    labels:
      app: slow
      batch.kubernetes.io/controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
      batch.kubernetes.io/job-name: slow
      controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
      job-name: slow
    name: slow-xvc4h
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: slow
      uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
    resourceVersion: "121"
    uid: 0478a432-7e43-41fd-b2f3-7dd3fa76a08d
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:34Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:34Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:34Z"
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: app:1
      imageID: ""
      lastState: {}
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-04T12:08:34Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2027-01-04T12:08:34Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"shards","namespace":"default"},"spec":{"backoffLimitPerIndex":3,"completionMode":"Indexed","completions":2,"parallelism":2,"suspend":true,"template":{"metadata":{"annotations":{"kubewhen/outcome":"Failed","kubewhen/runtime":"5s"},"labels":{"app":"shards"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2027-01-04T12:08:12Z"
    generation: 2
    labels:
      app: shards
      batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      batch.kubernetes.io/job-name: shards
      controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
      job-name: shards
    name: shards
    namespace: default
    resourceVersion: "179"
    uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
  spec:
    backoffLimit: 2147483647
    backoffLimitPerIndex: 3
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
    suspend: false
    template:
      metadata:
        annotations:
          kubewhen/outcome: Failed
          kubewhen/runtime: 5s
        labels:
          app: shards
          batch.kubernetes.io/controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
          batch.kubernetes.io/job-name: shards
          controller-uid: d9e2c6ca-f4ab-4f5f-bbd9-e2957144b52f
          job-name: shards
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2027-01-04T12:08:34Z"
      lastTransitionTime: "2027-01-04T12:08:34Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    failed: 4
    failedIndexes: ""
    ready: 0
    startTime: "2027-01-04T12:08:34Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"slow","namespace":"default"},"spec":{"activeDeadlineSeconds":80,"suspend":true,"template":{"metadata":{"annotations":{"kubewhen/runtime":"10m","kubewhen/shutdown":"2s"},"labels":{"app":"slow"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"restartPolicy":"Never"}},"ttlSecondsAfterFinished":20}}
    creationTimestamp: "2027-01-04T12:08:12Z"
    generation: 2
    labels:
      app: slow
      batch.kubernetes.io/controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
      batch.kubernetes.io/job-name: slow
      controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
      job-name: slow
    name: slow
    namespace: default
    resourceVersion: "126"
    uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
  spec:
    activeDeadlineSeconds: 80
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
    suspend: false
    template:
      metadata:
        annotations:
          kubewhen/runtime: 10m
          kubewhen/shutdown: 2s
        labels:
          app: slow
          batch.kubernetes.io/controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
          batch.kubernetes.io/job-name: slow
          controller-uid: e1c399f0-03d6-4ec0-8aaf-c78575900f9b
          job-name: slow
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    ttlSecondsAfterFinished: 20
  status:
    active: 1
    conditions:
    - lastProbeTime: "2027-01-04T12:08:34Z"
      lastTransitionTime: "2027-01-04T12:08:34Z"
      message: Job resumed
      reason: JobResumed
      status: "False"
      type: Suspended
    ready: 1
    startTime: "2027-01-04T12:08:34Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:08:05Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: e4b0c4c7-d6b0-400e-b6c8-c03ffdbeb628
  spec:
    clusterIP: 127.1.0.1
    clusterIPs:
    - 127.1.0.1
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 35097
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:08:11Z"
    name: n1
    resourceVersion: "79"
    uid: 8b1f5606-334b-49fd-83cf-673a2e7373b9
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:08:11Z"
    name: n2
    resourceVersion: "81"
    uid: 390d2fc1-f203-451a-bebf-1b998cfc19d4
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n2
      topologyKeys:
      - topology.kubernetes.io/zone
kind: List
metadata:
  resourceVersion: ""
