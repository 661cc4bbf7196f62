apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2026-12-29T16:41:05Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: a1
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ""
      topology.kubernetes.io/zone: a
    name: a1
    resourceVersion: "171"
    uid: 8cf5ae98-9fad-4838-9bdc-21104bba10df
  spec: {}
  status:
    allocatable:
      cpu: "4"
      memory: 16Gi
      nvidia.com/gpu: "2"
      pods: "110"
    capacity:
      cpu: "4"
      memory: 16Gi
      nvidia.com/gpu: "2"
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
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
    volumesAttached:
    - devicePath: ""
      name: kubernetes.io/csi/ebs.csi.aws.com^vol-7ab72c2b
    volumesInUse:
    - kubernetes.io/csi/ebs.csi.aws.com^vol-7ab72c2b
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2026-12-29T16:41:05Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: b1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: b1
    resourceVersion: "88"
    uid: 78681d09-047a-4ed6-8031-a1cb5df8931a
  spec:
    taints:
    - effect: PreferNoSchedule
      key: a
    - effect: NoSchedule
      key: example.com/team
      value: x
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
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2026-12-29T16:41:05Z"
      lastTransitionTime: "2026-12-29T16:41:05Z"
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
    creationTimestamp: "2026-12-29T16:40:59Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "21"
    uid: 4bd6aa37-439e-4512-a13d-04b9eefa58c1
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-29T16:40:59Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "26"
    uid: 56bdc72e-dfd9-4faf-bcb5-844fccdc2abe
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-29T16:40:59Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "13"
    uid: 1508cba5-f79a-40d4-ae39-9ef1fefd08e1
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-29T16:40:59Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "7"
    uid: 2c1c05b8-6a35-4d75-ab37-c463b5add7c7
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"scheduling.k8s.io/v1","kind":"PriorityClass","metadata":{"annotations":{},"name":"high"},"value":1000}
    creationTimestamp: "2026-12-29T16:41:06Z"
    generation: 1
    name: high
    resourceVersion: "92"
    uid: 3a6df83e-22a9-4d1b-ac20-c9769bfb28e5
  preemptionPolicy: PreemptLowerPriority
  value: 1000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must run in the cluster, but can
    be moved to another node if necessary.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-29T16:41:00Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: b7ef9ace-b46b-44ae-ace1-56cdf303853c
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-29T16:41:00Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: 0cf57fac-d627-4afe-8804-f6ac535f7166
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T16:41:15Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 78c596975f
      pod-template-generation: "1"
    name: agent-phlhd
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: a106828f-a29d-4fa0-accf-2c41f82ba469
    resourceVersion: "191"
    uid: 7612bc54-ed3c-45b6-a0cf-14f0cb282d64
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - b1
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: b1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:15Z"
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
          startedAt: "2026-12-29T16:41:16Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T16:41:16Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T16:41:15Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 78c596975f
      pod-template-generation: "1"
    name: agent-vjdhk
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: a106828f-a29d-4fa0-accf-2c41f82ba469
    resourceVersion: "189"
    uid: d8b722f0-d073-480c-bba7-fee8f04ba5b9
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - a1
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:15Z"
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
          startedAt: "2026-12-29T16:41:16Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T16:41:16Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T16:41:12Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: db-78858c9f9b
      statefulset.kubernetes.io/pod-name: db-0
    name: db-0
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: 2315f08a-493a-4895-abeb-6da774685aec
    resourceVersion: "172"
    uid: 76d99c02-3681-4aa9-9251-2405343831f4
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 100m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-0
    nodeName: a1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    subdomain: db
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
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-0
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:14Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:14Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:13Z"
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
          startedAt: "2026-12-29T16:41:14Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-29T16:41:14Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/runtime: forever
    creationTimestamp: "2026-12-29T16:41:16Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: migrate-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      batch.kubernetes.io/job-name: migrate
      controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      job-name: migrate
    name: migrate-dl8ch
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: migrate
      uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
    resourceVersion: "205"
    uid: dcd02239-7814-41d3-8954-bc178c767aa3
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
    nodeName: a1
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
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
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
          startedAt: "2026-12-29T16:41:16Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T16:41:16Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/runtime: forever
    creationTimestamp: "2026-12-29T16:41:16Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: migrate-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      batch.kubernetes.io/job-name: migrate
      controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      job-name: migrate
    name: migrate-wjcd6
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: migrate
      uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
    resourceVersion: "204"
    uid: 6ba5c344-a570-4949-a7db-bf515dd122ad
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
    nodeName: a1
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
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:16Z"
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
          startedAt: "2026-12-29T16:41:16Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T16:41:16Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T16:41:09Z"
    generateName: trainer-554fbfbf59-
    generation: 1
    labels:
      app: trainer
      pod-template-hash: 554fbfbf59
    name: trainer-554fbfbf59-l5s86
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: trainer-554fbfbf59
      uid: f7eed767-b1f3-4cb6-ae15-36f17743a389
    resourceVersion: "132"
    uid: ee676871-4034-42e0-9b83-641e6b65f797
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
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
      lastTransitionTime: "2026-12-29T16:41:09Z"
      message: '0/2 nodes are available: 1 Insufficient nvidia.com/gpu, 1 node(s)
        had untolerated taint(s). no new claims to deallocate, preemption: 0/2 nodes
        are available: 1 No preemption victims found for incoming pod, 1 Preemption
        is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-29T16:41:09Z"
    generateName: trainer-554fbfbf59-
    generation: 1
    labels:
      app: trainer
      pod-template-hash: 554fbfbf59
    name: trainer-554fbfbf59-nhcjh
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: trainer-554fbfbf59
      uid: f7eed767-b1f3-4cb6-ae15-36f17743a389
    resourceVersion: "136"
    uid: d1cd6335-dc6a-47d8-b1db-06d4d5b68943
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        limits:
          nvidia.com/gpu: "2"
        requests:
          nvidia.com/gpu: "2"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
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
      lastTransitionTime: "2026-12-29T16:41:09Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:09Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:09Z"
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
          startedAt: "2026-12-29T16:41:09Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-29T16:41:09Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/startup: 2s
    creationTimestamp: "2026-12-29T16:41:06Z"
    generateName: web-55c87b9cdc-
    generation: 1
    labels:
      app: web
      pod-template-hash: 55c87b9cdc
      tier: x
    name: web-55c87b9cdc-9wg5x
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-55c87b9cdc
      uid: 6fcff595-2fbc-4bc9-9342-e6d0f10ac395
    resourceVersion: "113"
    uid: b0fc70dd-e66a-4924-888f-a4072eb5694d
  spec:
    containers:
    - command:
      - sh
      - -c
      - |-
        echo hi
        Name: not a key


        exit 0
      env:
      - name: PASSWORD
        value: |-
          hunter2
          more
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      ports:
      - containerPort: 80
        hostPort: 8080
        name: http
        protocol: TCP
      - containerPort: 53
        protocol: UDP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 80
          scheme: HTTP
        initialDelaySeconds: 20
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 2Gi
        requests:
          cpu: 500m
          memory: 1Gi
      startupProbe:
        exec:
          command:
          - "true"
        failureThreshold: 30
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /tmp
        name: tmp
    - image: side:1
      imagePullPolicy: IfNotPresent
      name: side
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - sleep
      - "1"
      image: i:1
      imagePullPolicy: IfNotPresent
      name: init
      resources:
        requests:
          cpu: 700m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    nodeName: b1
    nodeSelector:
      kubernetes.io/os: linux
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 5
    tolerations:
    - effect: NoSchedule
      key: example.com/team
      value: x
    - key: any
    - effect: NoExecute
      key: t
      operator: Exists
      tolerationSeconds: 7
    - effect: PreferNoSchedule
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    topologySpreadConstraints:
    - labelSelector:
        matchLabels:
          app: web
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
    - maxSkew: 2
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - emptyDir: {}
      name: tmp
    - hostPath:
        path: /var
        type: ""
      name: host
    - configMap:
        defaultMode: 420
        name: conf
      name: conf
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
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
          startedAt: "2026-12-29T16:41:06Z"
    - image: side:1
      imageID: ""
      lastState: {}
      name: side
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T16:41:06Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-29T16:41:06Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/startup: 2s
    creationTimestamp: "2026-12-29T16:41:06Z"
    generateName: web-55c87b9cdc-
    generation: 1
    labels:
      app: web
      pod-template-hash: 55c87b9cdc
      tier: x
    name: web-55c87b9cdc-bstrc
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-55c87b9cdc
      uid: 6fcff595-2fbc-4bc9-9342-e6d0f10ac395
    resourceVersion: "111"
    uid: 20ab48b1-0bab-457a-9aea-2fce3faa1a34
  spec:
    containers:
    - command:
      - sh
      - -c
      - |-
        echo hi
        Name: not a key


        exit 0
      env:
      - name: PASSWORD
        value: |-
          hunter2
          more
      image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      ports:
      - containerPort: 80
        hostPort: 8080
        name: http
        protocol: TCP
      - containerPort: 53
        protocol: UDP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 80
          scheme: HTTP
        initialDelaySeconds: 20
        periodSeconds: 5
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: 2Gi
        requests:
          cpu: 500m
          memory: 1Gi
      startupProbe:
        exec:
          command:
          - "true"
        failureThreshold: 30
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /tmp
        name: tmp
    - image: side:1
      imagePullPolicy: IfNotPresent
      name: side
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - sleep
      - "1"
      image: i:1
      imagePullPolicy: IfNotPresent
      name: init
      resources:
        requests:
          cpu: 700m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    nodeName: a1
    nodeSelector:
      kubernetes.io/os: linux
    preemptionPolicy: PreemptLowerPriority
    priority: 1000
    priorityClassName: high
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 5
    tolerations:
    - effect: NoSchedule
      key: example.com/team
      value: x
    - key: any
    - effect: NoExecute
      key: t
      operator: Exists
      tolerationSeconds: 7
    - effect: PreferNoSchedule
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    topologySpreadConstraints:
    - labelSelector:
        matchLabels:
          app: web
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
    - maxSkew: 2
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
    volumes:
    - emptyDir: {}
      name: tmp
    - hostPath:
        path: /var
        type: ""
      name: host
    - configMap:
        defaultMode: 420
        name: conf
      name: conf
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T16:41:06Z"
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
          startedAt: "2026-12-29T16:41:06Z"
    - image: side:1
      imageID: ""
      lastState: {}
      name: side
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-29T16:41:06Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-12-29T16:41:06Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"trainer","namespace":"default"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"trainer"}},"strategy":{"type":"Recreate"},"template":{"metadata":{"labels":{"app":"trainer"}},"spec":{"containers":[{"image":"app:1","name":"app","resources":{"limits":{"nvidia.com/gpu":2}}}]}}}}
    creationTimestamp: "2026-12-29T16:41:09Z"
    generation: 1
    name: trainer
    namespace: default
    resourceVersion: "138"
    uid: a17da4b4-e1da-4191-bf00-782bf362cf45
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: trainer
    strategy:
      type: Recreate
    template:
      metadata:
        labels:
          app: trainer
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources:
            limits:
              nvidia.com/gpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-29T16:41:09Z"
      lastUpdateTime: "2026-12-29T16:41:09Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-29T16:41:09Z"
      lastUpdateTime: "2026-12-29T16:41:09Z"
      message: ReplicaSet "trainer-554fbfbf59" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"note":"first line\nsecond: line"},"name":"web","namespace":"default"},"spec":{"minReadySeconds":3,"replicas":2,"selector":{"matchExpressions":[{"key":"tier","operator":"In","values":["x","z"]}],"matchLabels":{"app":"web"}},"strategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":"50%"}},"template":{"metadata":{"annotations":{"kubewhen/startup":"2s"},"labels":{"app":"web","tier":"x"}},"spec":{"containers":[{"command":["sh","-c","echo hi\nName: not a key\n\n\nexit 0"],"env":[{"name":"PASSWORD","value":"hunter2\nmore"}],"image":"app:1","name":"app","ports":[{"containerPort":80,"hostPort":8080,"name":"http"},{"containerPort":53,"protocol":"UDP"}],"readinessProbe":{"httpGet":{"path":"/","port":80},"initialDelaySeconds":20,"periodSeconds":5},"resources":{"limits":{"memory":"2Gi"},"requests":{"cpu":"500m","memory":"1Gi"}},"startupProbe":{"exec":{"command":["true"]},"failureThreshold":30},"volumeMounts":[{"mountPath":"/tmp","name":"tmp"}]},{"image":"side:1","name":"side"}],"initContainers":[{"command":["sleep","1"],"image":"i:1","name":"init","resources":{"requests":{"cpu":"700m"}}}],"nodeSelector":{"kubernetes.io/os":"linux"},"priorityClassName":"high","terminationGracePeriodSeconds":5,"tolerations":[{"effect":"NoSchedule","key":"example.com/team","value":"x"},{"key":"any"},{"effect":"NoExecute","key":"t","operator":"Exists","tolerationSeconds":7},{"effect":"PreferNoSchedule","operator":"Exists"}],"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"web"}},"maxSkew":1,"topologyKey":"topology.kubernetes.io/zone","whenUnsatisfiable":"DoNotSchedule"},{"maxSkew":2,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"ScheduleAnyway"}],"volumes":[{"emptyDir":{},"name":"tmp"},{"hostPath":{"path":"/var"},"name":"host"},{"configMap":{"name":"conf"},"name":"conf"}]}}}}
      note: |-
        first line
        second: line
    creationTimestamp: "2026-12-29T16:41:06Z"
    generation: 1
    name: web
    namespace: default
    resourceVersion: "118"
    uid: 94ae3642-dc0b-4111-8583-fcf2f84c4aac
  spec:
    minReadySeconds: 3
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchExpressions:
      - key: tier
        operator: In
        values:
        - x
        - z
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 50%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          kubewhen/startup: 2s
        labels:
          app: web
          tier: x
      spec:
        containers:
        - command:
          - sh
          - -c
          - |-
            echo hi
            Name: not a key


            exit 0
          env:
          - name: PASSWORD
            value: |-
              hunter2
              more
          image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            hostPort: 8080
            name: http
            protocol: TCP
          - containerPort: 53
            protocol: UDP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            initialDelaySeconds: 20
            periodSeconds: 5
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 2Gi
            requests:
              cpu: 500m
              memory: 1Gi
          startupProbe:
            exec:
              command:
              - "true"
            failureThreshold: 30
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: tmp
        - image: side:1
          imagePullPolicy: IfNotPresent
          name: side
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        initContainers:
        - command:
          - sleep
          - "1"
          image: i:1
          imagePullPolicy: IfNotPresent
          name: init
          resources:
            requests:
              cpu: 700m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        nodeSelector:
          kubernetes.io/os: linux
        priorityClassName: high
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 5
        tolerations:
        - effect: NoSchedule
          key: example.com/team
          value: x
        - key: any
        - effect: NoExecute
          key: t
          operator: Exists
          tolerationSeconds: 7
        - effect: PreferNoSchedule
          operator: Exists
        topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app: web
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
        - maxSkew: 2
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        volumes:
        - emptyDir: {}
          name: tmp
        - hostPath:
            path: /var
            type: ""
          name: host
        - configMap:
            defaultMode: 420
            name: conf
          name: conf
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-29T16:41:09Z"
      lastUpdateTime: "2026-12-29T16:41:09Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-29T16:41:06Z"
      lastUpdateTime: "2026-12-29T16:41:09Z"
      message: ReplicaSet "web-55c87b9cdc" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-29T16:41:09Z"
    generation: 1
    labels:
      app: trainer
      pod-template-hash: 554fbfbf59
    name: trainer-554fbfbf59
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: trainer
      uid: a17da4b4-e1da-4191-bf00-782bf362cf45
    resourceVersion: "137"
    uid: f7eed767-b1f3-4cb6-ae15-36f17743a389
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: trainer
        pod-template-hash: 554fbfbf59
    template:
      metadata:
        labels:
          app: trainer
          pod-template-hash: 554fbfbf59
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources:
            limits:
              nvidia.com/gpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
      note: |-
        first line
        second: line
    creationTimestamp: "2026-12-29T16:41:06Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 55c87b9cdc
      tier: x
    name: web-55c87b9cdc
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 94ae3642-dc0b-4111-8583-fcf2f84c4aac
    resourceVersion: "117"
    uid: 6fcff595-2fbc-4bc9-9342-e6d0f10ac395
  spec:
    minReadySeconds: 3
    replicas: 2
    selector:
      matchExpressions:
      - key: tier
        operator: In
        values:
        - x
        - z
      matchLabels:
        app: web
        pod-template-hash: 55c87b9cdc
    template:
      metadata:
        annotations:
          kubewhen/startup: 2s
        labels:
          app: web
          pod-template-hash: 55c87b9cdc
          tier: x
      spec:
        containers:
        - command:
          - sh
          - -c
          - |-
            echo hi
            Name: not a key


            exit 0
          env:
          - name: PASSWORD
            value: |-
              hunter2
              more
          image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 80
            hostPort: 8080
            name: http
            protocol: TCP
          - containerPort: 53
            protocol: UDP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            initialDelaySeconds: 20
            periodSeconds: 5
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: 2Gi
            requests:
              cpu: 500m
              memory: 1Gi
          startupProbe:
            exec:
              command:
              - "true"
            failureThreshold: 30
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /tmp
            name: tmp
        - image: side:1
          imagePullPolicy: IfNotPresent
          name: side
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        initContainers:
        - command:
          - sleep
          - "1"
          image: i:1
          imagePullPolicy: IfNotPresent
          name: init
          resources:
            requests:
              cpu: 700m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        nodeSelector:
          kubernetes.io/os: linux
        priorityClassName: high
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 5
        tolerations:
        - effect: NoSchedule
          key: example.com/team
          value: x
        - key: any
        - effect: NoExecute
          key: t
          operator: Exists
          tolerationSeconds: 7
        - effect: PreferNoSchedule
          operator: Exists
        topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app: web
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
        - maxSkew: 2
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
        volumes:
        - emptyDir: {}
          name: tmp
        - hostPath:
            path: /var
            type: ""
          name: host
        - configMap:
            defaultMode: 420
            name: conf
          name: conf
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"default"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"db"}},"serviceName":"db","template":{"metadata":{"labels":{"app":"db"}},"spec":{"containers":[{"image":"app:1","name":"app","resources":{"requests":{"cpu":"100m"}}}]}},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"10Gi"}},"storageClassName":"disk"}}]}}
    creationTimestamp: "2026-12-29T16:41:12Z"
    generation: 1
    name: db
    namespace: default
    resourceVersion: "174"
    uid: 2315f08a-493a-4895-abeb-6da774685aec
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: db
    serviceName: db
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources:
            requests:
              cpu: 100m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
        storageClassName: disk
        volumeMode: Filesystem
      status:
        phase: Pending
  status:
    availableReplicas: 1
    collisionCount: 0
    currentReplicas: 1
    currentRevision: db-78858c9f9b
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updateRevision: db-78858c9f9b
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"default"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"tolerations":[{"operator":"Exists"}]}}}}
    creationTimestamp: "2026-12-29T16:41:15Z"
    generation: 1
    name: agent
    namespace: default
    resourceVersion: "192"
    uid: a106828f-a29d-4fa0-accf-2c41f82ba469
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        labels:
          app: agent
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
        tolerations:
        - operator: Exists
    updateStrategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    numberReady: 2
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"migrate","namespace":"default"},"spec":{"activeDeadlineSeconds":9000,"backoffLimit":2,"completions":3,"parallelism":2,"template":{"metadata":{"annotations":{"kubewhen/runtime":"forever"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2026-12-29T16:41:16Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      batch.kubernetes.io/job-name: migrate
      controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
      job-name: migrate
    name: migrate
    namespace: default
    resourceVersion: "206"
    uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
  spec:
    activeDeadlineSeconds: 9000
    backoffLimit: 2
    completionMode: NonIndexed
    completions: 3
    manualSelector: false
    parallelism: 2
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
    suspend: false
    template:
      metadata:
        annotations:
          kubewhen/runtime: forever
        labels:
          batch.kubernetes.io/controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
          batch.kubernetes.io/job-name: migrate
          controller-uid: f3f0b573-ef05-4109-9d7d-ea4da61fd33c
          job-name: migrate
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
    active: 2
    ready: 2
    startTime: "2026-12-29T16:41:16Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"CronJob","metadata":{"annotations":{},"name":"nightly","namespace":"default"},"spec":{"concurrencyPolicy":"Forbid","jobTemplate":{"spec":{"template":{"spec":{"containers":[{"args":["sleep","90"],"image":"app:1","name":"app"}],"restartPolicy":"Never"}}}},"schedule":"30 2 * * *","startingDeadlineSeconds":200,"timeZone":"Europe/Berlin"}}
    creationTimestamp: "2026-12-29T16:41:16Z"
    generation: 1
    name: nightly
    namespace: default
    resourceVersion: "203"
    uid: 5ed7033e-42b0-4abe-8676-5a7730fdab09
  spec:
    concurrencyPolicy: Forbid
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {}
          spec:
            containers:
            - args:
              - sleep
              - "90"
              image: app:1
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
    schedule: 30 2 * * *
    startingDeadlineSeconds: 200
    successfulJobsHistoryLimit: 3
    suspend: false
    timeZone: Europe/Berlin
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-29T16:41:00Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: 8885c00e-9455-44f0-82be-3981f7f53f2b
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
      targetPort: 42313
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"policy/v1","kind":"PodDisruptionBudget","metadata":{"annotations":{},"name":"db","namespace":"default"},"spec":{"minAvailable":"100%","selector":{"matchLabels":{"app":"db"}}}}
    creationTimestamp: "2026-12-29T16:41:12Z"
    generation: 1
    name: db
    namespace: default
    resourceVersion: "173"
    uid: 40088493-7960-4171-8a24-113103826bf0
  spec:
    minAvailable: 100%
    selector:
      matchLabels:
        app: db
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T16:41:12Z"
      message: ""
      observedGeneration: 1
      reason: InsufficientPods
      status: "False"
      type: DisruptionAllowed
    currentHealthy: 1
    desiredHealthy: 1
    disruptionsAllowed: 0
    expectedPods: 1
    observedGeneration: 1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"policy/v1","kind":"PodDisruptionBudget","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"maxUnavailable":1,"selector":{"matchLabels":{"app":"web"}}}}
    creationTimestamp: "2026-12-29T16:41:12Z"
    generation: 1
    name: web
    namespace: default
    resourceVersion: "142"
    uid: a7b829c7-9ce4-4ec0-953c-d853b4ad32b8
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        app: web
  status:
    conditions:
    - lastTransitionTime: "2026-12-29T16:41:12Z"
      message: ""
      observedGeneration: 1
      reason: SufficientPods
      status: "True"
      type: DisruptionAllowed
    currentHealthy: 2
    desiredHealthy: 1
    disruptionsAllowed: 1
    expectedPods: 2
    observedGeneration: 1
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"storage.k8s.io/v1","kind":"StorageClass","metadata":{"annotations":{"storageclass.kubernetes.io/is-default-class":"true"},"name":"disk"},"provisioner":"ebs.csi.aws.com","volumeBindingMode":"WaitForFirstConsumer"}
      storageclass.kubernetes.io/is-default-class: "true"
    creationTimestamp: "2026-12-29T16:41:06Z"
    name: disk
    resourceVersion: "91"
    uid: ab9fbf10-f20d-4075-8d63-f8bd89cf1ff6
  provisioner: ebs.csi.aws.com
  reclaimPolicy: Delete
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    annotations:
      pv.kubernetes.io/provisioned-by: ebs.csi.aws.com
    creationTimestamp: "2026-12-29T16:41:12Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pvc-7ab72c2b-a6d2-41ec-96e3-e902688d233a
    resourceVersion: "162"
    uid: 0430eb28-5fb5-47ff-ad27-ea38327d4d76
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 10Gi
    claimRef:
      apiVersion: v1
      kind: PersistentVolumeClaim
      name: data-db-0
      namespace: default
      uid: 7ab72c2b-a6d2-41ec-96e3-e902688d233a
    csi:
      driver: ebs.csi.aws.com
      volumeHandle: vol-7ab72c2b
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: In
            values:
            - a
    persistentVolumeReclaimPolicy: Delete
    storageClassName: disk
    volumeMode: Filesystem
  status:
    lastPhaseTransitionTime: "2026-12-29T16:41:12Z"
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: ebs.csi.aws.com
      volume.kubernetes.io/selected-node: a1
      volume.kubernetes.io/storage-provisioner: ebs.csi.aws.com
    creationTimestamp: "2026-12-29T16:41:12Z"
    finalizers:
    - kubernetes.io/pvc-protection
    labels:
      app: db
    name: data-db-0
    namespace: default
    resourceVersion: "164"
    uid: 7ab72c2b-a6d2-41ec-96e3-e902688d233a
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: disk
    volumeMode: Filesystem
    volumeName: pvc-7ab72c2b-a6d2-41ec-96e3-e902688d233a
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 10Gi
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"annotations":{},"name":"unused","namespace":"default"},"spec":{"accessModes":["ReadWriteMany"],"resources":{"requests":{"storage":"1Gi"}}}}
    creationTimestamp: "2026-12-29T16:41:06Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: unused
    namespace: default
    resourceVersion: "93"
    uid: 3c06613f-b455-4a31-b046-3717fccc4542
  spec:
    accessModes:
    - ReadWriteMany
    resources:
      requests:
        storage: 1Gi
    storageClassName: disk
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-29T16:41:05Z"
    name: a1
    resourceVersion: "78"
    uid: ad213d58-b8ac-4e9d-b38f-d3b4c5dbc1bf
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: a1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2026-12-29T16:41:05Z"
    name: b1
    resourceVersion: "81"
    uid: 6730344a-2c8b-401f-8f79-6560134d6b56
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: b1
      topologyKeys:
      - topology.kubernetes.io/zone
kind: List
metadata:
  resourceVersion: ""
