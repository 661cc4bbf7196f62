apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:07:27Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: a
    name: n1
    resourceVersion: "92"
    uid: 2ba2e394-dee1-4b98-8bab-681196d06a66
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
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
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
    creationTimestamp: "2027-01-04T12:07:27Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n2
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: n2
    resourceVersion: "98"
    uid: 376cd5f1-a6b1-4819-8915-b1a410e43d26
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
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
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
    creationTimestamp: "2027-01-04T12:07:27Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n3
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: c
    name: n3
    resourceVersion: "100"
    uid: fad4072a-fe40-4096-a42f-9fa8742608a9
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
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:07:27Z"
      lastTransitionTime: "2027-01-04T12:07:27Z"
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
    creationTimestamp: "2027-01-04T12:07:20Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "18"
    uid: d901a85e-9cf4-408e-8b31-aee7ba02f051
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:07:20Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "32"
    uid: d8f89e74-01b2-4f67-91d0-4fa668ebb7ba
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:07:20Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "7"
    uid: 4994b4d1-f0aa-4158-a498-c6fbe1dcb736
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:07:20Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "3"
    uid: 85e6e796-8101-46f8-9568-2234edb73b0c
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
    creationTimestamp: "2027-01-04T12:07:21Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: 0935ae6a-769a-4a7c-bc6e-b834435467ca
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:07:20Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: 24ff4723-fbd0-4cb0-b741-569ad3da3735
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:07:28Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-49klr
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 475d9450-2fad-4e76-98d2-54386976c353
    resourceVersion: "116"
    uid: 4c485ada-7999-456c-ab31-8dde54187b4d
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 200m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n1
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
      lastTransitionTime: "2027-01-04T12:07:28Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:28Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:28Z"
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
          startedAt: "2027-01-04T12:07:28Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:07:28Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:07:28Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-dsw7h
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 475d9450-2fad-4e76-98d2-54386976c353
    resourceVersion: "119"
    uid: 3a10934f-7b73-430e-93ad-5c8aa945b36e
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 200m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n3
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
      lastTransitionTime: "2027-01-04T12:07:28Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:28Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:28Z"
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
          startedAt: "2027-01-04T12:07:28Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:07:28Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:08:01Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-kjkdv
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 475d9450-2fad-4e76-98d2-54386976c353
    resourceVersion: "167"
    uid: b1489d78-3408-4845-bd21-57eb8adbe9a9
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 200m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n2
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
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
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
          startedAt: "2027-01-04T12:08:01Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:08:01Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:08:01Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-qtzqm
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 475d9450-2fad-4e76-98d2-54386976c353
    resourceVersion: "163"
    uid: cb28bfde-36d2-4d97-bf14-280559dd6eb6
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 200m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n1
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
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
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
          startedAt: "2027-01-04T12:08:01Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:08:01Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:08:01Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-r5t7b
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 475d9450-2fad-4e76-98d2-54386976c353
    resourceVersion: "168"
    uid: dc924f5e-8cf2-4110-b0df-9c2eee6e760e
  spec:
    containers:
    - image: app:1
      imagePullPolicy: IfNotPresent
      name: app
      resources:
        requests:
          cpu: 200m
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: n2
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
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:08:01Z"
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
          startedAt: "2027-01-04T12:08:01Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:08:01Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"annotations":{"kubewhen/shutdown":"2s"},"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:1","name":"app","resources":{"requests":{"cpu":"200m"}}}]}}}}
    creationTimestamp: "2027-01-04T12:07:28Z"
    generation: 2
    name: web
    namespace: default
    resourceVersion: "172"
    uid: 845ee9c9-aa46-430f-86c4-ff19db50fc0e
  spec:
    progressDeadlineSeconds: 600
    replicas: 5
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          kubewhen/shutdown: 2s
        labels:
          app: web
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources:
            requests:
              cpu: 200m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 5
    conditions:
    - lastTransitionTime: "2027-01-04T12:07:28Z"
      lastUpdateTime: "2027-01-04T12:07:28Z"
      message: ReplicaSet "web-5d4485477b" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2027-01-04T12:08:01Z"
      lastUpdateTime: "2027-01-04T12:08:01Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    observedGeneration: 2
    readyReplicas: 5
    replicas: 5
    updatedReplicas: 5
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "5"
      deployment.kubernetes.io/max-replicas: "7"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-04T12:07:28Z"
    generation: 2
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 845ee9c9-aa46-430f-86c4-ff19db50fc0e
    resourceVersion: "170"
    uid: 475d9450-2fad-4e76-98d2-54386976c353
  spec:
    replicas: 5
    selector:
      matchLabels:
        app: web
        pod-template-hash: 5d4485477b
    template:
      metadata:
        annotations:
          kubewhen/shutdown: 2s
        labels:
          app: web
          pod-template-hash: 5d4485477b
      spec:
        containers:
        - image: app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources:
            requests:
              cpu: 200m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 5
    fullyLabeledReplicas: 5
    observedGeneration: 2
    readyReplicas: 5
    replicas: 5
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:07:21Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: 97167021-e04c-4a7a-ae31-9c2fc3813cef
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
      targetPort: 46877
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:07:26Z"
    name: metrics
    namespace: kube-system
    resourceVersion: "77"
    uid: bb05759d-867b-454f-9978-7211bd8b5659
  spec:
    externalName: localhost
    sessionAffinity: None
    type: ExternalName
  status:
    loadBalancer: {}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:07:27Z"
    name: n1
    resourceVersion: "81"
    uid: 6e88d220-e106-49bb-af7d-500c89e8b611
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:07:27Z"
    name: n2
    resourceVersion: "85"
    uid: 2b7fb260-a1b6-44c7-9708-4384153af74f
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n2
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:07:27Z"
    name: n3
    resourceVersion: "89"
    uid: 58a59861-2323-4871-8fb0-1ccc44089cd2
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n3
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":120}},"maxReplicas":12,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":50,"type":"Utilization"}},"type":"Resource"}],"minReplicas":2,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}}
    creationTimestamp: "2027-01-04T12:07:31Z"
    name: web
    namespace: default
    resourceVersion: "191"
    uid: a631175f-46b2-4603-9218-d68912df5482
  spec:
    behavior:
      scaleDown:
        policies:
        - periodSeconds: 15
          type: Percent
          value: 100
        selectPolicy: Max
        stabilizationWindowSeconds: 120
      scaleUp:
        policies:
        - periodSeconds: 15
          type: Pods
          value: 4
        - periodSeconds: 15
          type: Percent
          value: 100
        selectPolicy: Max
        stabilizationWindowSeconds: 0
    maxReplicas: 12
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 50
          type: Utilization
      type: Resource
    minReplicas: 2
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
  status:
    conditions:
    - lastTransitionTime: "2027-01-04T12:07:46Z"
      message: recent recommendations were higher than current one, applying the highest
        recent recommendation
      reason: ScaleDownStabilized
      status: "True"
      type: AbleToScale
    - lastTransitionTime: "2027-01-04T12:08:01Z"
      message: the HPA was able to successfully calculate a replica count from cpu
        resource utilization (percentage of request)
      reason: ValidMetricFound
      status: "True"
      type: ScalingActive
    - lastTransitionTime: "2027-01-04T12:08:01Z"
      message: the desired count is within the acceptable range
      reason: DesiredWithinRange
      status: "False"
      type: ScalingLimited
    currentMetrics:
    - resource:
        current:
          averageUtilization: 20
          averageValue: 40m
        name: cpu
      type: Resource
    currentReplicas: 5
    desiredReplicas: 5
    lastScaleTime: "2027-01-04T12:08:01Z"
kind: List
metadata:
  resourceVersion: ""
