# What a cluster's messages mean. An entry applies if the text holds one of its signs, and the first that applies is taken.
# A command gets the names that are known for POD, NODE and NAMESPACE. One node can have several shared reasons.
messages:
- signs: [" nodes are available"]
  title: The scheduler finds no node
  counts: node
  command: kubectl describe pod POD
- signs: [no nodes available to schedule pods]
  title: The scheduler finds no node
  means: The cluster has no nodes at all, or none has registered yet.
  try: Check that the nodes can join. An autoscaler may still be starting the first.
  command: kubectl get nodes
- signs: [didn't trigger scale-up]
  title: The autoscaler adds no node
  counts: node group
  means: The autoscaler tried the pod on a new, empty node of each group. The counts are of groups, not of nodes.
  command: kubectl describe configmap cluster-autoscaler-status -n kube-system
- signs: [triggered scale-up]
  title: The autoscaler is adding a node
  means: A new node of the group in brackets would take the pod. The pod is Pending until that node is Ready, usually in a few minutes.
  try: If none has joined after 15 minutes, look for a quota or a shortage in the cloud.
  command: kubectl describe configmap cluster-autoscaler-status -n kube-system
- signs: [Failed to schedule pod, Could not schedule pod, could not schedule pod, incompatible with nodepool, incompatible with provisioner]
  title: Karpenter adds no node
  means: Karpenter tried the pod on each NodePool, and gives the first obstacle in each. Only the pool that is meant for the pod matters.
  command: kubectl get nodepools -o yaml
  parts:
  - {signs: [did not tolerate], means: The pool has a taint that the pod does not tolerate., try: "If the pod belongs there, add a toleration."}
  - signs: [does not have known values]
    means: The pod selects a label that the pool does not set.
    try: Add the label to the pool's template, or correct the selector.
  - {signs: [incompatible requirements], means: The pod's selector or affinity rules out what the pool allows., try: Widen one of the two.}
  - signs: [no instance type]
    means: No instance type that the pool allows has room for the pod and the DaemonSets, in a zone that suits it.
    try: Allow larger types, or lower the requests.
  - {signs: [exceed limits], means: The pool has reached its limits., try: Raise its spec.limits.}
- signs: [Pod should schedule on]
  title: Karpenter is adding a node
  means: Karpenter has chosen or ordered a node for the pod, which is Pending until that node is Ready.
  command: kubectl get nodeclaims
- signs: [prevents pod evictions, "karpenter.sh/do-not-disrupt\" annotation", due to blocking budget]
  title: Karpenter may not take a node away
  means: A PodDisruptionBudget that allows no disruption, a do-not-disrupt annotation or the NodePool's own budget keeps the node from being consolidated or replaced.
  try: Add a replica, loosen that budget, or remove the annotation. With terminationGracePeriod, a drifted or expired node goes in the end.
  command: kubectl get pdb -A
- signs: [Cannot evict pod as it would violate]
  title: A budget holds a drain up
  means: >-
    A PodDisruptionBudget allows no disruption at the moment. A drain asks again every 5 s, for ever unless it has a timeout.
    That is normal while a replacement starts. It never ends if the budget needs every replica, or if a replacement is Pending or not ready.
  try: Add a replica, make the unready pod ready, or loosen the budget. With --disable-eviction a drain ignores budgets, and takes the outage.
  command: kubectl get pdb,pods -o wide NAMESPACE
- signs: [has more than one PodDisruptionBudget]
  title: Two budgets select one pod
  means: The Eviction API refuses such a pod, whatever the budgets allow.
  try: Narrow their selectors, so that each pod has one.
  command: kubectl get pdb -o wide NAMESPACE
- signs: [cannot delete Pods, cannot delete DaemonSet-managed]
  title: A drain refuses to begin
  means: The node is cordoned, but no pod has been evicted. kubectl wants a flag for each kind of pod that it names.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  parts:
  - {signs: [DaemonSet-managed], means: Their DaemonSet would make them again on the same node., try: "Add --ignore-daemonsets, which leaves them."}
  - {signs: [with local storage], means: "They have an emptyDir, whose content goes with them.", try: Add --delete-emptydir-data if it is only scratch.}
  - signs: [declare no controller, not managed by]
    means: Nothing would make these pods again.
    try: Save their manifests, then add --force.
- signs: [global timeout reached, drain did not complete within]
  title: A drain has timed out
  means: A budget held a pod, or a pod did not go, until the timeout. The node stays cordoned. A pod does not go while its node is silent or it has a finalizer.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
- signs: [PodEvictionFailure]
  title: An upgrade could not drain a node
  means: EKS gave up on a node whose pods had not left after 15 minutes, which is nearly always a budget that allows no disruption.
  try: Add a replica or loosen that budget. A forced update ignores budgets.
  command: kubectl get pdb -A
- signs: ["The node was low on resource"]
  title: The kubelet evicted the pod
  means: >-
    The node ran short of that resource. The kubelet first evicts pods that use more than they request, and of those the lowest priority and then the largest excess.
    Budgets do not hold it back. The pod stays listed as Failed, and its controller makes a new one.
  try: Request what the pod really uses, and put a limit on the pod that fills the node. That may be another one.
  command: kubectl describe node NODE
- signs: ["The node had condition"]
  title: The kubelet refused the pod
  means: The pod was bound to a node that is under pressure, so it failed before it ran.
  try: Free that resource. If it keeps happening, the pod skips the scheduler with nodeName, or tolerates the pressure taint.
  command: kubectl describe node NODE
- signs: [ephemeral local storage usage exceeds, exceeded its local ephemeral storage limit, Usage of EmptyDir volume]
  title: The pod went over its own disk limit
  means: The kubelet evicts such a pod even when the node has room. Logs, the writable layer and emptyDirs all count.
  try: Raise the limit, or write less.
  command: kubectl get pod POD -o yaml
- signs: [Marking for deletion Pod, "Taint manager: deleting"]
  title: A taint evicted the pod
  means: >-
    Its node has a NoExecute taint that it does not tolerate, or no longer does. By default that is 5 minutes after the node turned NotReady.
    Budgets do not hold it back. On a silent node the pod stays Terminating, and a StatefulSet's is not replaced.
  try: Bring the node back, or delete the Node. tolerationSeconds sets the wait.
  command: kubectl describe node NODE
- signs: [Cancelling deletion of Pod]
  title: A countdown was canceled
  means: The node's NoExecute taint went away before the pod's toleration ran out, or the controller manager restarted. The pod stays.
  command: kubectl describe node NODE
- signs: [Preempted by, preempting to accommodate]
  title: The pod was preempted
  means: A pod of higher priority found no room, so the scheduler deleted this one. It spares budgets only where it has the choice.
  try: Give this pod a higher PriorityClass, or add capacity.
  command: kubectl get pods -A -o custom-columns=NAME:.metadata.name,PRIORITY:.spec.priority,NODE:.spec.nodeName
- signs: [terminated in response to imminent node shutdown]
  title: The node shut down under the pod
  means: The kubelet stopped it before the machine went, as happens to spot nodes. It stays listed as Failed, and its controller makes a new one.
  command: kubectl get nodes
- signs: [Kubelet stopped posting node status]
  title: A node is silent
  means: No heartbeat came for the grace period. Its pods count as not ready, and by default are evicted 5 minutes later, though they may still be running.
  try: Check the machine, its kubelet and its way to the API server.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
- signs: [Multi-Attach error]
  title: The disk is attached to another node
  means: A ReadWriteOnce disk is on one node at a time. The pod stays in ContainerCreating until the other node gives it up.
  command: kubectl get volumeattachments
  parts:
  - signs: [already used by]
    means: That pod still has it. In a rolling update each waits for the other. On a silent node the old pod never goes by itself.
    try: Use the Recreate strategy or a StatefulSet. For a dead node, delete the Node or give it the out-of-service taint.
  - signs: [exclusively attached]
    means: No other pod uses it, but the old node has not confirmed the unmount. If that node is silent, the disk is taken by force 6 minutes after its pod is gone.
    try: Wait. If the machine is surely off, the out-of-service taint frees it at once.
- signs: [exceeded quota]
  title: A quota refuses the pod
  means: No pod is made, so none shows as Pending. What is used and what is requested together pass the limit. A rollout's surge counts too.
  try: Raise the quota, lower the requests, or roll out with maxSurge 0.
  command: kubectl describe resourcequota NAMESPACE
- signs: [too many missed start time, Too many missed start time]
  title: A CronJob has missed over 100 slots
  means: Since Kubernetes 1.21 this is only a warning, and the latest slot still starts. Before that, the CronJob stopped.
  try: Set startingDeadlineSeconds.
  command: kubectl get cronjobs NAMESPACE

# In the order of the scheduler's checks.
reasons:
- signs: [max node group size reached, max limit reached]
  means: The group is at its maximum size.
  try: Raise the maximum.
- {signs: [max cluster, max total nodes], means: The whole cluster is at the autoscaler's limit., try: Raise that limit.}
- signs: [in backoff, not ready for scale-up]
  means: An earlier node of the group did not come up, so the autoscaler leaves the group alone for a while.
  try: Look in the cloud for a quota, a shortage or a node that cannot join.
- signs: [unbound immediate PersistentVolumeClaims, unbound PersistentVolumeClaims]
  means: A claim has no volume yet, and its class does not wait for the pod. No node was looked at.
  try: Check that the claim's StorageClass exists, or that there is a default one, and that its provisioner runs.
  command: kubectl describe pvc NAMESPACE
- signs: [persistentvolumeclaim "]
  means: That claim is missing from the pod's namespace, or is being deleted. No node was looked at.
  try: Create the claim, or correct claimName.
  command: kubectl get pvc NAMESPACE
- signs: [were unschedulable, "node.kubernetes.io/unschedulable"]
  means: Cordoned, by hand or by a drain or an upgrade.
  try: Uncordon them once the work is done.
  command: kubectl get nodes
- signs: [match the requested node name, match the requested hostname]
  means: The pod names another node.
- signs: [node.kubernetes.io/not-ready, node.kubernetes.io/unreachable, were not ready]
  means: Not Ready. A new node is so until its network plugin runs.
  try: Mend the nodes, and do not tolerate this taint.
  command: kubectl describe nodes
- signs: [-pressure, disk pressure, memory pressure]
  means: Short of disk, memory or process IDs, by their kubelets' account.
  try: Free that resource. The taint goes 5 minutes after the shortage.
  command: kubectl describe nodes
- signs: [node-role.kubernetes.io/control-plane, node-role.kubernetes.io/master, CriticalAddonsOnly]
  means: Kept for the control plane or for system pods, which is usually as it should be.
  try: Use workers. On a cluster of one node, remove the taint.
  command: &taints kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints
- signs: [node.cloudprovider.kubernetes.io/uninitialized]
  means: New, and waiting for the cloud controller manager.
  try: Check that it runs.
  command: *taints
- signs: [ToBeDeletedByClusterAutoscaler, karpenter.sh/disrupt]
  means: Being taken away by the autoscaler.
  command: *taints
- signs: [taint]
  means: They have a taint that the pod does not tolerate. Only a node's first such taint is named, and newer schedulers name none.
  try: If the pod belongs there, add a toleration. Otherwise remove the taint.
  command: *taints
- signs: [scheduler-enforced node affinity]
  means: The scheduler's own profile rules them out, with addedAffinity.
- signs: [node affinity/selector, Pod's node affinity, node selector]
  means: They lack a label that the pod's nodeSelector or required node affinity asks for.
  try: Compare the two letter by letter, then label a node or correct the pod.
  command: kubectl get nodes --show-labels
- signs: [satisfy plugin(s), filtered out by the prefilter]
  means: Ruled out before any check, because the pod or its volume names other nodes. For a DaemonSet's pod that is as it should be.
- signs: [free ports]
  means: Another pod there has the same hostPort. With hostNetwork, every container port is one.
  try: Run at most one such pod for each node, roll out with maxSurge 0, or use a Service instead.
  command: kubectl get pods -A -o wide
- signs: [Too many pods, Insufficient pods]
  means: They have as many pods as they may. On EKS the number follows from the instance type's network interfaces.
  try: Add nodes or use larger ones, or raise maxPods.
  command: kubectl describe nodes
  shared: true
- signs: [Insufficient cpu, Insufficient memory, Insufficient ephemeral-storage]
  means: The requests of the pods there leave less than this pod requests. What they really use plays no part.
  try: Lower the request, or that of pods that ask for more than they use; or add a node. A pod must fit on one node.
  command: kubectl describe nodes
  shared: true
- signs: ["Insufficient "]
  means: They offer none of this resource, or all of it is taken.
  try: Look for it under Allocatable. If it is missing or 0, its device plugin is not running there.
  command: kubectl describe nodes
  shared: true
- signs: [ReadWriteOncePod]
  means: Another pod uses a claim that only one may.
  try: Stop that pod first, as the Recreate strategy does.
  command: kubectl describe pvc NAMESPACE
- {signs: [no available disk], means: A pod there uses the same disk directly., command: kubectl get pods -A -o wide}
- signs: [max volume count]
  means: They have as many disks attached as their driver allows.
  try: Add nodes, or use a type that takes more.
  command: kubectl get csinodes -o yaml
- signs: [volume node affinity conflict, PersistentVolume's node affinity, no available volume zone]
  means: The pod's volume is tied to another zone or node, and cannot move.
  try: Make room where the volume is. For new volumes, use a class with WaitForFirstConsumer.
  command: kubectl describe pv
- signs: [find available persistent volumes]
  means: No free volume within their reach matches the claim, and its class makes none for them.
  try: Create a volume of that class, size and access mode. A Released one is not free.
  command: kubectl get pv
- {signs: [non-existent pv], means: The claim is bound to a volume that is gone., try: Restore the volume or make the claim again., command: kubectl get pv}
- {signs: [enough free storage], means: The storage driver reports too little capacity there., command: kubectl get csistoragecapacities -A}
- signs: [missing required label]
  means: They lack the label that a spread constraint has as its topologyKey.
  try: Label them, or correct the key.
  command: kubectl get nodes --show-labels
- signs: [topology spread]
  means: One more pod there would put the domain too far ahead of the emptiest. A domain counts even if all its nodes are full, cordoned or tainted.
  try: Make room in the emptiest domain, set nodeTaintsPolicy to Honor, or use ScheduleAnyway.
  command: &peers kubectl get pods -o wide --show-labels NAMESPACE
- signs: [pod affinity/anti-affinity]
  means: The sum of the other counts about pod affinity. Schedulers up to 1.21 give both.
  command: *peers
  shared: true
- signs: [existing pods anti-affinity]
  means: A pod that is already there, or in that zone, forbids this one beside it.
  try: Add a node or a zone, or make that pod's rule a preference.
  command: *peers
- signs: [pod anti-affinity]
  means: This pod's own rule keeps it from pods that are there. With one replica on each node, a rollout's surge has nowhere to go.
  try: Add a node, roll out with maxSurge 0, or make the rule a preference.
  command: *peers
- signs: [pod affinity]
  means: No pod that this one must be near runs there.
  try: Start that pod first, and check the rule's labels and namespaces.
  command: *peers
- signs: [cannot allocate all claims, resourceclaim]
  means: No device there can serve the pod's ResourceClaims.
  command: kubectl describe resourceclaims NAMESPACE

preemption:
- signs: [Preemption is not helpful]
  means: Evicting pods would change nothing there, since the refusal is not about other pods, or the pod would not fit even alone.
- signs: [No preemption victims found, No victims found]
  means: No pod there has a lower priority than this one.
  try: If it matters more than they do, give it a higher PriorityClass.
- {signs: [preemptionPolicy=Never], means: The pod's PriorityClass forbids it to preempt.}
- {signs: [terminating pod on the nominated node], means: "It has already preempted, and waits for its victims to stop."}
- {signs: [found a potential placement], means: "It has preempted, and is nominated to that node."}
- {signs: [" "], means: That would still be so with every pod of lower priority gone.}
