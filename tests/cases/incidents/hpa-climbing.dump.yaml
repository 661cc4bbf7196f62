apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
      volumes.kubernetes.io/controller-managed-attach-detach: "true"
    creationTimestamp: "2027-01-04T12:05:57Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n1
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: a
    name: n1
    resourceVersion: "96"
    uid: a0e86a65-b094-4bc4-b8e6-846cc94e782b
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
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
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
    creationTimestamp: "2027-01-04T12:05:57Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n2
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: b
    name: n2
    resourceVersion: "100"
    uid: 5a741836-2449-4537-a45d-b670cffbdfa5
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
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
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
    creationTimestamp: "2027-01-04T12:05:57Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: n3
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: c
    name: n3
    resourceVersion: "98"
    uid: 6059d6dc-7ed4-4ebf-90fa-586d4159eae4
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
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
      reason: Kubelet
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2027-01-04T12:05:57Z"
      lastTransitionTime: "2027-01-04T12:05:57Z"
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
    creationTimestamp: "2027-01-04T12:05:50Z"
    labels:
      kubernetes.io/metadata.name: default
    name: default
    resourceVersion: "18"
    uid: 6bea6f51-b1d1-4389-b69e-271410a8f111
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:50Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    name: kube-node-lease
    resourceVersion: "32"
    uid: 8492778e-8f91-40fc-8420-4c7d6f71cf1d
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:50Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    name: kube-public
    resourceVersion: "10"
    uid: 26c602c3-2f89-4a27-b140-220f17423316
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-04T12:05:50Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    name: kube-system
    resourceVersion: "3"
    uid: 81ab0164-ca21-4bba-b5cb-5a2c870b9ea2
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
    creationTimestamp: "2027-01-04T12:05:51Z"
    generation: 1
    name: system-cluster-critical
    resourceVersion: "64"
    uid: 29b5a947-39f6-4d66-bc5d-be37b7e4ae44
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current
    node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2027-01-04T12:05:51Z"
    generation: 1
    name: system-node-critical
    resourceVersion: "63"
    uid: 26353919-18d2-4e09-b581-8ca304c286e0
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:05:58Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-6pgd7
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 6ef69a22-8575-4a77-bfb4-232d3ceb0c79
    resourceVersion: "119"
    uid: a6c0086a-2e6c-45b2-bac1-af5dbdef5dd8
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
      lastTransitionTime: "2027-01-04T12:05:58Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:05:58Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:05:58Z"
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
          startedAt: "2027-01-04T12:05:58Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:05:58Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:07:31Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-97j56
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 6ef69a22-8575-4a77-bfb4-232d3ceb0c79
    resourceVersion: "197"
    uid: 568440ab-c809-4d8f-b20b-ef69ba95ed56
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
      lastTransitionTime: "2027-01-04T12:07:31Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:31Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:07:31Z"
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
          startedAt: "2027-01-04T12:07:31Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:07:31Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:06:31Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-c82qc
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 6ef69a22-8575-4a77-bfb4-232d3ceb0c79
    resourceVersion: "156"
    uid: 7273cab5-01af-4005-8b05-a31bb34be933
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
      lastTransitionTime: "2027-01-04T12:06:31Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:31Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:06:31Z"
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
          startedAt: "2027-01-04T12:06:31Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:06:31Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubewhen/shutdown: 2s
    creationTimestamp: "2027-01-04T12:05:58Z"
    generateName: web-5d4485477b-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5d4485477b
    name: web-5d4485477b-vcpvr
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5d4485477b
      uid: 6ef69a22-8575-4a77-bfb4-232d3ceb0c79
    resourceVersion: "117"
    uid: 7ae82cea-7f48-4777-aef8-a7cfa8c4486a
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
      lastTransitionTime: "2027-01-04T12:05:58Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:05:58Z"
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-04T12:05:58Z"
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
          startedAt: "2027-01-04T12:05:58Z"
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-04T12:05:58Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"annotations":{"kubewhen/shutdown":"2s"},"labels":{"app":"web"}},"spec":{"containers":[{"image":"app:1","name":"app","resources":{"requests":{"cpu":"200m"}}}]}}}}
    creationTimestamp: "2027-01-04T12:05:58Z"
    generation: 3
    name: web
    namespace: default
    resourceVersion: "200"
    uid: c40118c8-ceb3-4a6f-91f3-9a2828e3ecbd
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
    - lastTransitionTime: "2027-01-04T12:05:58Z"
      lastUpdateTime: "2027-01-04T12:05:58Z"
      message: ReplicaSet "web-5d4485477b" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    - lastTransitionTime: "2027-01-04T12:06:31Z"
      lastUpdateTime: "2027-01-04T12:06:31Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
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
    creationTimestamp: "2027-01-04T12:05:58Z"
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
      uid: c40118c8-ceb3-4a6f-91f3-9a2828e3ecbd
    resourceVersion: "199"
    uid: 6ef69a22-8575-4a77-bfb4-232d3ceb0c79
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
    creationTimestamp: "2027-01-04T12:05:51Z"
    labels:
      component: apiserver
      provider: kubernetes
    name: kubernetes
    namespace: default
    resourceVersion: "66"
    uid: 85ed0d46-4f53-4512-975c-ed7c9198abb1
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
      targetPort: 33893
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2027-01-04T12:05:56Z"
    name: metrics
    namespace: kube-system
    resourceVersion: "77"
    uid: bdd93fa9-9594-41b3-a65b-16fdf21effc6
  spec:
    externalName: localhost
    sessionAffinity: None
    type: ExternalName
  status:
    loadBalancer: {}
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:05:57Z"
    name: n1
    resourceVersion: "81"
    uid: ef7649c6-5ef0-4c12-b857-4fbd9fddfa57
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n1
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:05:57Z"
    name: n2
    resourceVersion: "85"
    uid: 6fc60d6f-8eb8-4fcd-a5d4-131963c73c18
  spec:
    drivers:
    - name: ebs.csi.aws.com
      nodeID: n2
      topologyKeys:
      - topology.kubernetes.io/zone
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    creationTimestamp: "2027-01-04T12:05:57Z"
    name: n3
    resourceVersion: "87"
    uid: e752f131-e976-4b2c-87e0-dd506d6774b9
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
        {"apiVersion":"autoscaling/v2","kind":"HorizontalPodAutoscaler","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"behavior":{"scaleUp":{"policies":[{"periodSeconds":60,"type":"Pods","value":1}]}},"maxReplicas":12,"metrics":[{"resource":{"name":"cpu","target":{"averageUtilization":50,"type":"Utilization"}},"type":"Resource"}],"minReplicas":2,"scaleTargetRef":{"apiVersion":"apps/v1","kind":"Deployment","name":"web"}}}
    creationTimestamp: "2027-01-04T12:06:01Z"
    name: web
    namespace: default
    resourceVersion: "206"
    uid: d6c870cf-4d45-4d44-8a52-b3d33eff0c88
  spec:
    behavior:
      scaleDown:
        policies:
        - periodSeconds: 15
          type: Percent
          value: 100
        selectPolicy: Max
      scaleUp:
        policies:
        - periodSeconds: 60
          type: Pods
          value: 1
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
    - lastTransitionTime: "2027-01-04T12:06:16Z"
      message: recommended size matches current size
      reason: ReadyForNewScale
      status: "True"
      type: AbleToScale
    - lastTransitionTime: "2027-01-04T12:06:31Z"
      message: the HPA was able to successfully calculate a replica count from cpu
        resource utilization (percentage of request)
      reason: ValidMetricFound
      status: "True"
      type: ScalingActive
    - lastTransitionTime: "2027-01-04T12:06:31Z"
      message: the desired replica count is increasing faster than the maximum scale
        rate
      reason: ScaleUpLimit
      status: "True"
      type: ScalingLimited
    currentMetrics:
    - resource:
        current:
          averageUtilization: 75
          averageValue: 150m
        name: cpu
      type: Resource
    currentReplicas: 4
    desiredReplicas: 4
    lastScaleTime: "2027-01-04T12:07:31Z"
kind: List
metadata:
  resourceVersion: ""
