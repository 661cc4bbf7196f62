apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:05:11Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: a
    name: n1
    resourceVersion: "90"
    uid: c9f954d2-5cb3-457b-9bf8-6d0c4da3aa34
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
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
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
    creationTimestamp: "2027-01-04T12:05:11Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n2
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: n2
    resourceVersion: "88"
    uid: 1c1a6326-4ccc-4eac-9510-42a0ca8449c6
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
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:05:11Z"
      lastTransitionTime: "2027-01-04T12:05:11Z"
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
    creationTimestamp: "2027-01-04T12:05:04Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "14"
    uid: 53b96467-115e-4b40-80fb-0ebf61d1ab74
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:04Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "19"
    uid: 22824b7a-155f-423d-bdf6-14c9929068e9
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:04Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "5"
    uid: 6b35ef72-5e1a-414e-a814-1b75f930adec
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:04Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "3"
    uid: 711cc8eb-60f0-4af3-b156-4e5cd607d1c7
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
    creationTimestamp: "2027-01-04T12:05:05Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: 6a406cf0-f1c6-4237-ada6-0edda77b37fa
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:05:05Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: 683f9912-a416-48e1-aea9-3e46cd8795d7
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/runtime: 100s
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:00Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: replaces-29984406-
    generation: 1
    labels:
      app: replaces
      batch.kubernetes.io/controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
      batch.kubernetes.io/job-name: replaces-29984406
      controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
      job-name: replaces-29984406
    name: replaces-29984406-lj5rl
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: replaces-29984406
      uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
    resourceVersion: "126"
    uid: 1461df72-7d3d-40a4-a0c8-7c523a0a3389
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
      lastTransitionTime: "2027-01-04T12:06:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:00Z"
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
          startedAt: "2027-01-04T12:06:00Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2027-01-04T12:06:00Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/runtime: 100s
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:00Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: waits-29984406-
    generation: 1
    labels:
      app: waits
      batch.kubernetes.io/controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
      batch.kubernetes.io/job-name: waits-29984406
      controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
      job-name: waits-29984406
    name: waits-29984406-9psqz
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: waits-29984406
      uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
    resourceVersion: "127"
    uid: 44ae9027-6d75-41b4-b10c-ff4bea9f8e00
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
      lastTransitionTime: "2027-01-04T12:06:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:00Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:00Z"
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
          startedAt: "2027-01-04T12:06:00Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2027-01-04T12:06:00Z"
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batch.kubernetes.io/cronjob-scheduled-timestamp: "2027-01-04T12:06:00Z"
    creationTimestamp: "2027-01-04T12:06:00Z"
    generation: 1
    labels:
      app: replaces
      batch.kubernetes.io/controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
      batch.kubernetes.io/job-name: replaces-29984406
      controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
      job-name: replaces-29984406
    name: replaces-29984406
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: replaces
      uid: ae2283c9-11b2-4572-b282-056fdb3a8b4f
    resourceVersion: "128"
    uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
    suspend: false
    template:
      metadata:
        annotations:
          kubewhen/runtime: 100s
          kubewhen/shutdown: 2s
        labels:
          app: replaces
          batch.kubernetes.io/controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
          batch.kubernetes.io/job-name: replaces-29984406
          controller-uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
          job-name: replaces-29984406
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
    active: 1
    ready: 1
    startTime: "2027-01-04T12:06:00Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      batch.kubernetes.io/cronjob-scheduled-timestamp: "2027-01-04T12:06:00Z"
    creationTimestamp: "2027-01-04T12:06:00Z"
    generation: 1
    labels:
      app: waits
      batch.kubernetes.io/controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
      batch.kubernetes.io/job-name: waits-29984406
      controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
      job-name: waits-29984406
    name: waits-29984406
    namespace: default
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: CronJob
      name: waits
      uid: 68ff3cf9-1d65-485a-9f22-fa246159b2d4
    resourceVersion: "129"
    uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
    suspend: false
    template:
      metadata:
        annotations:
          kubewhen/runtime: 100s
          kubewhen/shutdown: 2s
        labels:
          app: waits
          batch.kubernetes.io/controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
          batch.kubernetes.io/job-name: waits-29984406
          controller-uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
          job-name: waits-29984406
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
    active: 1
    ready: 1
    startTime: "2027-01-04T12:06:00Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"CronJob","metadata":{"annotations":{},"name":"replaces","namespace":"default"},"spec":{"concurrencyPolicy":"Replace","jobTemplate":{"spec":{"template":{"metadata":{"annotations":{"kubewhen/runtime":"100s","kubewhen/shutdown":"2s"},"labels":{"app":"replaces"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"restartPolicy":"Never"}}}},"schedule":"* * * * *","suspend":true}}
    creationTimestamp: "2027-01-04T12:05:12Z"
    generation: 2
    name: replaces
    namespace: default
    resourceVersion: "116"
    uid: ae2283c9-11b2-4572-b282-056fdb3a8b4f
  spec:
    concurrencyPolicy: Replace
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata:
            annotations:
              kubewhen/runtime: 100s
              kubewhen/shutdown: 2s
            labels:
              app: replaces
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
    schedule: '* * * * *'
    successfulJobsHistoryLimit: 3
    suspend: false
  status:
    active:
    - apiVersion: batch/v1
      kind: Job
      name: replaces-29984406
      namespace: default
      resourceVersion: "110"
      uid: 8b0ea9e7-48c0-43e9-81ad-63a1d701918a
    lastScheduleTime: "2027-01-04T12:06:00Z"
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"CronJob","metadata":{"annotations":{},"name":"waits","namespace":"default"},"spec":{"concurrencyPolicy":"Forbid","jobTemplate":{"spec":{"template":{"metadata":{"annotations":{"kubewhen/runtime":"100s","kubewhen/shutdown":"2s"},"labels":{"app":"waits"}},"spec":{"containers":[{"image":"app:1","name":"app"}],"restartPolicy":"Never"}}}},"schedule":"* * * * *","suspend":true}}
    creationTimestamp: "2027-01-04T12:05:12Z"
    generation: 2
    name: waits
    namespace: default
    resourceVersion: "118"
    uid: 68ff3cf9-1d65-485a-9f22-fa246159b2d4
  spec:
    concurrencyPolicy: Forbid
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata:
            annotations:
              kubewhen/runtime: 100s
              kubewhen/shutdown: 2s
            labels:
              app: waits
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
    schedule: '* * * * *'
    successfulJobsHistoryLimit: 3
    suspend: false
  status:
    active:
    - apiVersion: batch/v1
      kind: Job
      name: waits-29984406
      namespace: default
      resourceVersion: "112"
      uid: e7a1ecb9-d0ed-4ed1-92eb-8acd99497c83
    lastScheduleTime: "2027-01-04T12:06:00Z"
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:05:05Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: c2f5ba4c-1504-4f3e-a064-e581b76a30d9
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
      targetPort: 44955
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:05:11Z"
    name: n1
    resourceVersion: "79"
    uid: 6c5516b8-c945-468e-ac55-c85b29c652e2
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:05:11Z"
    name: n2
    resourceVersion: "81"
    uid: 4530fe04-f253-4b09-85b6-d7c73352b0fa
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n2
      topologyKeys:
      - topology.kubernetes.io/zone
kind: List
metadata:
  resourceVersion: ""
