# This file explains messages from a cluster. An entry matches if the message contains one of its signs, and the first match is used.
# In a command, POD, NODE and NAMESPACE are replaced with the real names if they are known.
# A message is marked as pending if it is the scheduler's reason for leaving a pod Pending.
# A reason is marked as shared if one node can report it together with other reasons.
messages:
- signs: [" nodes are available"]
  title: The scheduler can't find a node for the pod
  pending: true
  counts: node
  command: kubectl describe pod POD
- signs: [no nodes available to schedule pods]
  title: The scheduler can't find a node for the pod
  pending: true
  means: The cluster has no nodes, or none has registered yet.
  try: Check that nodes can join the cluster. An autoscaler may still be starting the first node.
  command: kubectl get nodes
- signs: [didn't trigger scale-up]
  title: The autoscaler isn't adding a node
  counts: node group
  means: The autoscaler checked whether the pod would fit on a new, empty node in each node group. The numbers count node groups, not nodes.
  command: kubectl describe configmap cluster-autoscaler-status -n kube-system
- signs: [triggered scale-up]
  title: The autoscaler is adding a node
  means: The pod fits on a new node in the node group shown in brackets. The pod stays Pending until that node is Ready, which usually takes a few minutes.
  try: If no node has joined after 15m, check your cloud provider for an exceeded quota or a capacity shortage.
  command: kubectl describe configmap cluster-autoscaler-status -n kube-system
- signs: [Failed to schedule pod, Could not schedule pod, could not schedule pod, incompatible with nodepool, incompatible with provisioner]
  title: Karpenter isn't adding a node
  means: Karpenter checked the pod against each NodePool, and reports the first problem with each. Only the NodePool that the pod is meant for matters.
  command: kubectl get nodepools -o yaml
  parts:
  - signs: [did not tolerate]
    means: The NodePool has a taint that the pod doesn't tolerate.
    try: If the pod should run in this NodePool, add a toleration.
  - signs: [does not have known values]
    means: The pod selects a label that the NodePool doesn't set.
    try: Add the label to the NodePool's template, or fix the pod's selector.
  - signs: [incompatible requirements]
    means: The pod's node selector or affinity conflicts with the NodePool's requirements.
    try: Relax the requirements of either the pod or the NodePool.
  - signs: [no instance type]
    means: None of the NodePool's instance types has room for the pod and the DaemonSet pods in a zone that the pod can use.
    try: Allow larger instance types, or lower the pod's requests.
  - signs: [exceed limits]
    means: The NodePool has reached its resource limits.
    try: Raise the NodePool's `spec.limits`.
- signs: [Pod should schedule on]
  title: Karpenter is adding a node
  means: Karpenter has chosen or requested a node for the pod. The pod stays Pending until that node is Ready.
  command: kubectl get nodeclaims
- signs: [prevents pod evictions, "karpenter.sh/do-not-disrupt\" annotation", due to blocking budget]
  title: Karpenter is blocked from removing a node
  means: >-
    Karpenter can't consolidate or replace the node. The cause is a PDB that allows no disruptions, a `karpenter.sh/do-not-disrupt` annotation, or the
    NodePool's disruption budget.
  try: >-
    Add a replica, relax the PDB or the NodePool's disruption budget, or remove the annotation. If you set `terminationGracePeriod`, Karpenter eventually
    removes a drifted or expired node anyway.
  command: kubectl get pdb -A
- signs: [Cannot evict pod as it would violate]
  title: A PDB is blocking a drain
  means: >-
    A PodDisruptionBudget (PDB) currently allows no disruptions. The drain retries every 5s, indefinitely unless it has a timeout. This is normal while a
    replacement pod starts. The drain never finishes if the PDB requires every replica, or if the replacement pod stays Pending or never becomes Ready.
  try: Add a replica, fix the pod that isn't Ready, or relax the PDB. To bypass PDBs and accept the outage, drain with `--disable-eviction`.
  command: kubectl get pdb,pods -o wide NAMESPACE
- signs: [Failed to calculate the number of expected pods, because it failed sync, does not implement the scale subresource, found no controllers for pod]
  title: A PDB allows no disruptions because it can't count its pods
  means: >-
    A PDB with `maxUnavailable` or a percentage needs the replica count of every pod's owner. The disruption controller can't read one of those counts,
    so the PDB blocks every drain. Adding replicas or raising `maxUnavailable` doesn't help.
  try: Narrow the PDB's selector so that it matches only the workload's own pods, or use an integer `minAvailable`.
  command: kubectl get pdb,pods --show-labels NAMESPACE
  parts:
  - signs: [does not implement the scale subresource]
    means: The selector also matches a pod whose owner has no replica count, such as a Job or a DaemonSet.
    try: Give that pod different labels. If it is a finished Job's pod, deleting it unblocks the drain.
  - signs: [found no controllers for pod]
    means: The selector matches a pod whose owner no longer exists, or is of a kind that the controller can't scale.
    try: Delete that pod, or give it different labels.
- signs: [Pods selected by this PodDisruptionBudget]
  title: A PDB selects pods that have no controller
  means: A PDB with `maxUnavailable` or a percentage leaves such pods out of its expected count. If it selects no others, it allows no disruptions.
  try: Use an integer `minAvailable`, or narrow the selector.
  command: kubectl get pdb,pods --show-labels NAMESPACE
- signs: [has more than one PodDisruptionBudget]
  title: More than one PDB selects the pod
  means: The Eviction API rejects the eviction of a pod that has several PDBs, even if they all allow a disruption.
  try: Narrow the PDBs' selectors so that each pod matches only one PDB.
  command: kubectl get pdb -o wide NAMESPACE
- signs: [cannot delete Pods, cannot delete DaemonSet-managed]
  title: The drain can't start
  means: The node is cordoned, but no pods were evicted. `kubectl drain` requires a flag for each type of pod that the message lists.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  parts:
  - signs: [DaemonSet-managed]
    means: These pods belong to a DaemonSet, which would recreate them on the same node.
    try: Add `--ignore-daemonsets` to leave them running.
  - signs: [with local storage]
    means: These pods have an `emptyDir` volume, whose data is lost when they are evicted.
    try: If the data is only temporary, add `--delete-emptydir-data`.
  - signs: [declare no controller, not managed by]
    means: These pods have no controller, so nothing would recreate them.
    try: Save their manifests, then add `--force`.
- signs: [global timeout reached, drain did not complete within]
  title: The drain timed out
  means: >-
    A PDB blocked an eviction, or a pod didn't finish terminating before the timeout. The node stays cordoned. A pod stays Terminating while its node is
    unreachable or while the pod has a finalizer.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
- signs: [PodEvictionFailure]
  title: The upgrade couldn't drain a node
  means: EKS gave up because the node still had pods after 15m. The cause is almost always a PDB that allows no disruptions.
  try: >-
    Check the PDB's events first, because a PDB that can't count its pods allows nothing. Otherwise, add a replica or relax the PDB. A forced update
    ignores PDBs.
  command: kubectl get pdb -A
- signs: ["The node was low on resource"]
  title: The kubelet evicted the pod
  means: >-
    The node ran low on the resource that the message names. The kubelet first evicts pods that use more than they request. Among those, it picks the
    lowest priority, and then the pod that is furthest over its request. PDBs don't prevent this. The evicted pod stays listed as Failed, and its
    controller creates a replacement.
  try: Set the pod's request to what it really uses. Also set a limit on the pod that is filling the node, which may be a different pod.
  command: kubectl describe node NODE
- signs: ["The node had condition"]
  title: The kubelet rejected the pod
  means: The pod failed before it started, because it was assigned to a node that is under resource pressure.
  try: >-
    Free up that resource on the node. If this keeps happening, check whether the pod bypasses the scheduler with `nodeName` or tolerates the pressure
    taint.
  command: kubectl describe node NODE
- signs: [ephemeral local storage usage exceeds, exceeded its local ephemeral storage limit, Usage of EmptyDir volume]
  title: The pod exceeded its ephemeral storage limit
  means: The kubelet evicts a pod that exceeds its own limit, even if the node has free space. Logs, the writable layer and `emptyDir` volumes all count.
  try: Raise the limit, or write less data.
  command: kubectl get pod POD -o yaml
- signs: [Marking for deletion Pod, "Taint manager: deleting"]
  title: The pod was evicted because of a taint
  means: >-
    The node has a `NoExecute` taint that the pod doesn't tolerate, or the pod's toleration has expired. By default, this happens 5m after the node
    becomes NotReady. PDBs don't prevent this. If the node is unreachable, the pod gets stuck in Terminating, and a StatefulSet can't replace it.
  try: Recover the node, or delete the Node object. To change the delay, set `tolerationSeconds`.
  command: kubectl describe node NODE
- signs: [Cancelling deletion of Pod]
  title: A planned eviction was canceled
  means: The pod stays on its node. Either the node's `NoExecute` taint was removed before the pod's toleration expired, or the controller manager restarted.
  command: kubectl describe node NODE
- signs: [Preempted by, preempting to accommodate]
  title: The pod was preempted
  means: The scheduler deleted this pod to make room for a pod with a higher priority. The scheduler violates a PDB if it has no other choice.
  try: Give this pod a higher PriorityClass, or add capacity.
  command: kubectl get pods -A -o custom-columns=NAME:.metadata.name,PRIORITY:.spec.priority,NODE:.spec.nodeName
- signs: [terminated in response to imminent node shutdown]
  title: The pod was stopped by a node shutdown
  means: >-
    The kubelet stopped the pod because the machine was shutting down, which is common on spot nodes. The pod stays listed as Failed, and its controller
    creates a replacement.
  command: kubectl get nodes
- signs: [Kubelet stopped posting node status]
  title: A node stopped sending heartbeats
  means: >-
    The node sent no heartbeat during the grace period, so its pods are marked not Ready. By default, they are evicted 5m later, even though they may
    still be running.
  try: Check the machine, its kubelet and its connection to the API server.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
- signs: [Multi-Attach error]
  title: The volume is attached to another node
  means: A `ReadWriteOnce` volume can be attached to only one node at a time. The pod stays in ContainerCreating until the other node releases the volume.
  command: kubectl get volumeattachments
  parts:
  - signs: [already used by]
    means: >-
      The pod that the message names is still using the volume. In a rolling update, the old and new pods wait for each other. If the old pod's node is
      unreachable, that pod stays Terminating indefinitely.
    try: Use the `Recreate` strategy or a StatefulSet. If the node has failed, delete the Node object or add the `out-of-service` taint.
  - signs: [exclusively attached]
    means: >-
      No other pod uses the volume, but the old node hasn't confirmed that it is unmounted. If that node is unreachable, the volume is force-detached 6m
      after the old pod is deleted.
    try: Wait for the volume to detach. If you are sure that the machine is off, add the `out-of-service` taint to release the volume immediately.
- signs: [exceeded quota]
  title: The pod would exceed a ResourceQuota
  means: >-
    The API server rejected the pod, so it doesn't show up as Pending. Current usage plus the pod's request is over the quota. Surge pods in a rollout
    count too.
  try: "Raise the quota, lower the requests, or roll out with `maxSurge: 0`."
  command: kubectl describe resourcequota NAMESPACE
- signs: [too many missed start time, Too many missed start time]
  title: A CronJob missed more than 100 scheduled times
  means: Since Kubernetes 1.21, this is only a warning, and the most recent missed run still starts. In earlier versions, the CronJob stopped creating Jobs.
  try: Set `startingDeadlineSeconds`.
  command: kubectl get cronjobs NAMESPACE
- signs: [have updated latency profile]
  title: The control plane runs the new latency profile
  means: >-
    The controller manager now uses the profile's grace period. The worker nodes may still be rebooting, and existing pods keep their old
    `tolerationSeconds`, so they aren't evicted at the profile's time.
  try: Restart your workloads, so that their pods get the profile's default tolerations.
  command: oc get machineconfigpools

# The reasons are listed in the order of the scheduler's filters.
reasons:
- signs: [max node group size reached, max limit reached]
  means: The node group is at its maximum size.
  try: Raise the node group's maximum size.
- {signs: [max cluster, max total nodes], means: The cluster has reached the autoscaler's cluster-wide limit., try: Raise that limit.}
- signs: [in backoff, not ready for scale-up]
  means: The autoscaler is skipping this node group for a while, because an earlier node in the group failed to start.
  try: Check your cloud provider for an exceeded quota, a capacity shortage or a node that can't join the cluster.
- signs: [unbound immediate PersistentVolumeClaims, unbound PersistentVolumeClaims]
  means: One of the pod's PVCs has no volume yet, and its StorageClass doesn't wait for the pod to be scheduled. The scheduler didn't check any nodes.
  try: Check that the PVC's StorageClass (or a default StorageClass) exists, and that its provisioner is running.
  command: kubectl describe pvc NAMESPACE
- signs: [persistentvolumeclaim "]
  means: The PVC doesn't exist in the pod's namespace, or is being deleted. The scheduler didn't check any nodes.
  try: Create the PVC, or fix `claimName`.
  command: kubectl get pvc NAMESPACE
- signs: [were unschedulable, "node.kubernetes.io/unschedulable"]
  means: These nodes were cordoned, either manually or by a drain or an upgrade.
  try: Uncordon the nodes when the maintenance is done.
  command: kubectl get nodes
- signs: [match the requested node name, match the requested hostname]
  means: The pod requests a different node by name.
- signs: [node.kubernetes.io/not-ready, node.kubernetes.io/unreachable, were not ready]
  means: These nodes aren't Ready. A new node is NotReady until its network plugin is running.
  try: Fix the nodes instead of tolerating this taint.
  command: kubectl describe nodes
- signs: [-pressure, disk pressure, memory pressure]
  means: The kubelets on these nodes report disk, memory or PID pressure.
  try: Free up that resource. The taint is removed 5m after the pressure ends.
  command: kubectl describe nodes
- signs: [node-role.kubernetes.io/control-plane, node-role.kubernetes.io/master, CriticalAddonsOnly]
  means: These nodes are reserved for the control plane or for system pods. This is usually intended.
  try: Run the pod on worker nodes. On a single-node cluster, remove the taint.
  command: &taints kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints
- signs: [node.cloudprovider.kubernetes.io/uninitialized]
  means: These nodes are new, and are waiting for the cloud controller manager to initialize them.
  try: Check that the cloud controller manager is running.
  command: *taints
- signs: [ToBeDeletedByClusterAutoscaler, karpenter.sh/disrupt]
  means: The autoscaler is removing these nodes.
  command: *taints
- signs: [taint]
  means: >-
    These nodes have a taint that the pod does not tolerate. The message names only the first such taint on each node, and newer schedulers don't name
    any.
  try: If the pod should run on these nodes, add a toleration. If the taint isn't needed, remove it.
  command: *taints
- signs: [scheduler-enforced node affinity]
  means: The `addedAffinity` setting in the scheduler's profile excludes these nodes.
- signs: [node affinity/selector, Pod's node affinity, node selector]
  means: These nodes don't have a label that the pod's `nodeSelector` or required node affinity needs.
  try: Compare the pod's selector with the node labels and look for typos. Then label a node or fix the pod.
  command: kubectl get nodes --show-labels
- signs: [satisfy plugin(s), filtered out by the prefilter]
  means: These nodes were excluded before filtering, because the pod or its volume requires other nodes by name. This is normal for a DaemonSet pod.
- signs: [free ports]
  means: Another pod on these nodes uses the same `hostPort`. With `hostNetwork`, every container port is a host port.
  try: "Run at most one such pod per node, roll out with `maxSurge: 0`, or use a Service instead."
  command: kubectl get pods -A -o wide
- signs: [Too many pods, Insufficient pods]
  means: These nodes already run as many pods as they allow. On EKS, the limit depends on the instance type's network interfaces.
  try: Add nodes, use larger nodes, or raise `maxPods`.
  command: kubectl describe nodes
  shared: true
- signs: [Insufficient cpu, Insufficient memory, Insufficient ephemeral-storage]
  means: The requests of the pods already on these nodes don't leave enough for this pod. The scheduler counts requests, not actual usage.
  try: Lower this pod's request, lower the requests of pods that use less than they ask for, or add a node. The whole pod must fit on one node.
  command: kubectl describe nodes
  shared: true
- signs: ["Insufficient "]
  means: These nodes don't offer this resource, or all of it is already allocated.
  try: Look for the resource under `Allocatable`. If it is missing or 0, its device plugin isn't running on that node.
  command: kubectl describe nodes
  shared: true
- signs: [ReadWriteOncePod]
  means: Another pod is using a `ReadWriteOncePod` PVC that this pod needs.
  try: Stop the other pod first, for example with the `Recreate` strategy.
  command: kubectl describe pvc NAMESPACE
- signs: [no available disk]
  means: A pod on these nodes already mounts the same volume directly, without a PVC.
  command: kubectl get pods -A -o wide
- signs: [max volume count]
  means: These nodes already have as many volumes attached as the storage driver allows.
  try: Add nodes, or use an instance type that supports more volumes.
  command: kubectl get csinodes -o yaml
- signs: [volume node affinity conflict, PersistentVolume's node affinity, no available volume zone]
  means: The pod's volume is tied to another zone or node, and can't move.
  try: "Add capacity where the volume is. For new volumes, use a StorageClass with `volumeBindingMode: WaitForFirstConsumer`."
  command: kubectl describe pv
- signs: [find available persistent volumes]
  means: No available PersistentVolume that these nodes can use matches the PVC, and its StorageClass can't provision one for them.
  try: Create a PersistentVolume with the same StorageClass, size and access mode. A Released volume doesn't count as available.
  command: kubectl get pv
- signs: [non-existent pv]
  means: The PVC is bound to a PersistentVolume that no longer exists.
  try: Restore the PersistentVolume, or recreate the PVC.
  command: kubectl get pv
- signs: [enough free storage]
  means: The storage driver reports too little capacity for these nodes.
  command: kubectl get csistoragecapacities -A
- signs: [missing required label]
  means: These nodes don't have the label that a topology spread constraint uses as its `topologyKey`.
  try: Label the nodes, or fix `topologyKey`.
  command: kubectl get nodes --show-labels
- signs: [topology spread]
  means: >-
    Another pod on these nodes would put their topology domain more than `maxSkew` pods ahead of the emptiest domain. A domain counts even if all its
    nodes are full, cordoned or tainted.
  try: "Add capacity in the emptiest domain, set `nodeTaintsPolicy: Honor`, or use `whenUnsatisfiable: ScheduleAnyway`."
  command: &peers kubectl get pods -o wide --show-labels NAMESPACE
- signs: [pod affinity/anti-affinity]
  means: This is the sum of the other pod affinity and anti-affinity counts. Up to Kubernetes 1.21, the scheduler reports the sum as well as each count.
  command: *peers
  shared: true
- signs: [existing pods anti-affinity]
  means: A pod that already runs on these nodes, or in their zone, has an anti-affinity rule that excludes this pod.
  try: Add a node or a zone, or change the other pod's rule from required to preferred.
  command: *peers
- signs: [pod anti-affinity]
  means: >-
    This pod's own anti-affinity rule keeps it away from pods on these nodes. If every node already has a replica, a rollout's surge pod can't be
    scheduled.
  try: "Add a node, roll out with `maxSurge: 0`, or change the rule from required to preferred."
  command: *peers
- signs: [pod affinity]
  means: The pod's affinity rule requires another pod, and no matching pod runs on or near these nodes.
  try: Start the other pod first, and check the rule's labels and namespaces.
  command: *peers
- signs: [cannot allocate all claims, resourceclaim]
  means: No device on these nodes can satisfy the pod's ResourceClaims.
  command: kubectl describe resourceclaims NAMESPACE

preemption:
- signs: [Preemption is not helpful]
  means: Preempting pods on these nodes wouldn't help. Either other pods aren't the cause, or this pod wouldn't fit even on an empty node.
- signs: [No preemption victims found, No victims found]
  means: No pod on these nodes has a lower priority than this pod.
  try: If this pod is more important than the others, give it a higher PriorityClass.
- {signs: [preemptionPolicy=Never], means: The pod's PriorityClass doesn't allow it to preempt other pods.}
- {signs: [terminating pod on the nominated node], means: "The pod has already preempted other pods, and is waiting for them to terminate."}
- {signs: [found a potential placement], means: "The pod has preempted other pods, and is nominated to run on that node."}
- {signs: [" "], means: This problem would remain even if every lower-priority pod were preempted.}
