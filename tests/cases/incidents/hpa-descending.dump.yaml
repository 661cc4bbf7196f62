apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:06:42Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: a
    name: n1
    resourceVersion: "96"
    uid: ea4a465c-c02b-4436-ace9-3c584be273fa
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
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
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
    creationTimestamp: "2027-01-04T12:06:42Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n2
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: n2
    resourceVersion: "100"
    uid: 22613b1b-5f8b-4f70-a6a4-c7e1819e4d7e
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
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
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
    creationTimestamp: "2027-01-04T12:06:42Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n3
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: c
    name: n3
    resourceVersion: "99"
    uid: 15eb2ce2-5360-4e8b-8702-8e2154d24eb2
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
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:06:42Z"
      lastTransitionTime: "2027-01-04T12:06:42Z"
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
    creationTimestamp: "2027-01-04T12:06:35Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "23"
    uid: 54a7ffbc-e507-4333-8285-8d1c1d43cd50
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:06:35Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "28"
    uid: db94e72c-9e79-4ecc-a123-c6ae444b6f4d
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:06:35Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "14"
    uid: b57cf4f3-552f-4013-9e8b-422cb9817058
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:06:35Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "4"
    uid: 42d6a6b9-0e65-4111-8d5c-d85db3076b3e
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
    creationTimestamp: "2027-01-04T12:06:36Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: eead34e7-70fa-4dd0-8258-ad90fbc92835
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:06:36Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: eabae0e7-5146-41d2-94c5-e6f868da14ee
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:43Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-66mqm
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 92e67911-64d9-435c-8a81-7c13f1f42f71
    resourceVersion: "145"
    uid: f7227955-5168-4765-8d50-55c8aaf2160a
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
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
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
          startedAt: "2027-01-04T12:06:43Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:06:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:43Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-j45x7
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 92e67911-64d9-435c-8a81-7c13f1f42f71
    resourceVersion: "142"
    uid: 237464b7-7867-4786-9e6d-95196152eac8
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
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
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
          startedAt: "2027-01-04T12:06:43Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:06:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:43Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-tcqfj
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 92e67911-64d9-435c-8a81-7c13f1f42f71
    resourceVersion: "144"
    uid: 089268eb-065e-4a1e-ace2-dd8b5a5e94a6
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
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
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
          startedAt: "2027-01-04T12:06:43Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:06:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:43Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-xr7x4
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 92e67911-64d9-435c-8a81-7c13f1f42f71
    resourceVersion: "133"
    uid: 7a1ded70-a1bb-46e3-8567-694178170611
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
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:43Z"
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
          startedAt: "2027-01-04T12:06:43Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:06:43Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"replicas":6,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"annotations":{"kubewhen/shutdown":"2s"},"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:1","name":"app","resources":{"requests":{"cpu":"200m"}}}]}}}}
    creationTimestamp: "2027-01-04T12:06:43Z"
    generation: 3
    name: web
    namespace: default
    resourceVersion: "225"
    uid: 7c892fad-417d-43d1-b8e9-de6fc8f9906e
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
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
    availableReplicas: 4
    conditions:
    - lastTransitionTime: "2027-01-04T12:06:43Z"
      lastUpdateTime: "2027-01-04T12:06:43Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2027-01-04T12:06:43Z"
      lastUpdateTime: "2027-01-04T12:06:43Z"
      message: ReplicaSet "web-5d4485477b" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 3
    readyReplicas: 4
    replicas: 4
    updatedReplicas: 4
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "4"
      deployment.kubernetes.io/max-replicas: "5"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2027-01-04T12:06:43Z"
    generation: 3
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
      uid: 7c892fad-417d-43d1-b8e9-de6fc8f9906e
    resourceVersion: "224"
    uid: 92e67911-64d9-435c-8a81-7c13f1f42f71
  spec:
    replicas: 4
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
    availableReplicas: 4
    fullyLabeledReplicas: 4
    observedGeneration: 3
    readyReplicas: 4
    replicas: 4
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:06:36Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: 3b3f0a53-9988-474c-8cc2-bb57acd5f6a0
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
      targetPort: 58873
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:06:42Z"
    name: metrics
    namespace: kube-system
    resourceVersion: "77"
    uid: 7ab05ac8-3710-4914-8671-8bce8afa0fab
  spec:
    externalName: localhost
    sessionAffinity: None
    type: ExternalName
  status:
    loadBalancer: {}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:06:42Z"
    name: n1
    resourceVersion: "81"
    uid: c48c5a46-8522-4005-b24d-57db4ab6826a
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:06:42Z"
    name: n2
    resourceVersion: "84"
    uid: 3c0ae1e9-2ac5-454c-b20c-096c90282013
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n2
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:06:42Z"
    name: n3
    resourceVersion: "87"
    uid: 3bcefa48-25ca-4370-9ee3-571afa8eba08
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
        {"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"behavior":{"scaleDown":{"policies":[{"periodSeconds":60,"type":"Pods","value":1}],"stabilizationWindowSeconds":30}},"maxReplicas":12,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":50,"type":"Utilization"}},"type":"Resource"}],"minReplicas":2,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}}
    creationTimestamp: "2027-01-04T12:06:46Z"
    name: web
    namespace: default
    resourceVersion: "236"
    uid: 491b77ca-be07-4a89-b824-852c6df0050f
  spec:
    behavior:
      scaleDown:
        policies:
        - periodSeconds: 60
          type: Pods
          value: 1
        selectPolicy: Max
        stabilizationWindowSeconds: 30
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
    - lastTransitionTime: "2027-01-04T12:07:01Z"
      message: recommended size matches current size
      reason: ReadyForNewScale
      status: "True"
      type: AbleToScale
    - lastTransitionTime: "2027-01-04T12:07:16Z"
      message: the HPA was able to successfully calculate a replica count from cpu
        resource utilization (percentage of request)
      reason: ValidMetricFound
      status: "True"
      type: ScalingActive
    - lastTransitionTime: "2027-01-04T12:07:31Z"
      message: the desired replica count is decreasing faster than the maximum scale
        rate
      reason: ScaleDownLimit
      status: "True"
      type: ScalingLimited
    currentMetrics:
    - resource:
        current:
          averageUtilization: 25
          averageValue: 50m
        name: cpu
      type: Resource
    currentReplicas: 4
    desiredReplicas: 4
    lastScaleTime: "2027-01-04T12:08:31Z"
kind: List
metadata:
  resourceVersion: ""
