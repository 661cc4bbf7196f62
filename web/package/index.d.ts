/**
 * Simulates the manifests, and reports when schedules run, where pods are scheduled and when they are evicted. Problems
 * in the YAML are listed in the report's `diagnostics`. The promise is rejected only if the options are invalid or the
 * engine can't run. Messages put names and fields in backticks, as Markdown does.
 */
export function evaluate(text: string, options?: Options): Promise<Report>;

/**
 * Tests each workload in node and zone failures, drains, a rolling upgrade, a restart and at its HPA's maximum, checks a
 * year of scheduled runs, and ranks the problems that it finds. A Scenario's events are ignored. The promise is rejected
 * in the same cases as for `evaluate`.
 */
export function review(text: string, options?: ReviewOptions): Promise<Review>;

export interface ReviewOptions extends Pick<Options, "now" | "timeoutSeconds"> {
  /** How many problems to find a verified fix for, worst first. Default: 0. */
  fixes?: number;
}

export interface Review {
  version: 1;
  diagnostics: Diagnostic[];
  /** The findings, grouped by cause and severity. The worst problem is first. */
  problems: Problem[];
  /** The findings, in the order of their problems. */
  findings: Finding[];
  coverage: Coverage;
}

export interface Problem {
  cause: string;
  severity: "high" | "medium" | "low";
  title: string;
  /** What removes the cause, whether or not an edit to the input can. */
  remedy: string;
  objects: string[];
  /** The ids of the findings. */
  findings: string[];
}

export interface Coverage {
  /** How many workloads were reviewed. */
  workloads: number;
  objects: string[];
  /** What was not reviewed, and why. */
  skipped: { kind: string; count: number; reason: string; objects: string[] }[];
}

/** The worst case of one kind of problem, for one workload or schedule. */
export interface Finding {
  /** A stable id, which doesn't change when other parts of the input do. */
  id: string;
  code: string;
  cause: string;
  severity: "high" | "medium" | "low";
  /** It `will` happen with the dump's placement or with every allowed placement, and `can` if some allowed placement causes it. */
  certainty: "will" | "can";
  object: string;
  /** The fewest replicas that are Ready. */
  ready: number;
  /** The desired number of replicas. */
  replicas: number;
  message: string;
  file: string;
  line: number;
  /** What triggers the problem: `node/NAME`, `zone/NAME`, `upgrade`, `restart` or `scale`. */
  targets: string[];
  /** The codes of the assumptions that could change this finding. */
  restsOn: string[];
  /** An edit that removes the finding, verified in simulation. */
  fix?: Fix;
  /** The edits that were considered and why each one failed, if no fix was found. */
  tried?: { title: string; why: string }[];
  /** The reason that the Scenario gives for accepting the finding. */
  accepted?: string;
}

export interface Fix {
  title: string;
  /** Each result that the edit makes worse. */
  worse: string[];
  /** The objects that the edit changes, with the paths of their fields. An added object has no fields. */
  changes: { object: string; fields: string[] }[];
  /** A unified diff of the input. It is absent if it would quote a line that may hold a secret, or for a dump. */
  patch?: string;
  /** The patches of a kustomization, for objects that come from a live cluster. */
  kustomize?: string;
  /** The kubectl commands to run after the edit. */
  commands?: string[];
}

export interface Options {
  /** The simulation's start time, unless a Scenario sets one. Default: the current time, or when an old dump was taken. */
  now?: Date | Timestamp;
  /** How many runs to list for each schedule. Default: 10. */
  firings?: number;
  /** A pod, as `namespace/name`, whose placements list every node even in a cluster of more than 100. */
  explain?: string;
  /** How long the engine may work before it is stopped. Default: 300. */
  timeoutSeconds?: number;
}

/** An RFC 3339 time, such as `2027-03-13T00:00:00Z`. */
export type Timestamp = string;

/** Mirrors the Go package engine/report. Pods are `namespace/name`; objects are `Kind/namespace/name` or `Kind/name`. */
export interface Report {
  version: 1;
  start: Timestamp;
  end: Timestamp;
  diagnostics: Diagnostic[];
  schedules: Schedule[];
  placements: Placement[];
  evictions: Eviction[];
  ifNodeFails: Countdown[];
  pods: Pod[];
  drains: Drain[];
  upgrades: Upgrade[];
  claims: Claim[];
  refusals: Refusal[];
  events: Event[];
  /** What a dump shows to be wrong and what happens next, worst first. It lists up to 100. */
  incidents?: { kind: string; objects: string[]; now: string; next: string }[];
  /** This is set if the input sets a latency profile or its timings, and isn't a dump. */
  profiles?: { name: string; inUse: boolean; graceSeconds: number; tolerationSeconds: number; seconds: number }[];
  /** These are set if the input has taints but no pods, tolerations but no nodes, or a Gt or Lt toleration. */
  taints?: { node: string; taint: string; reason: string }[];
  tolerations?: { object: string; toleration: string; reason: string }[];
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  file: string;
  /** Lines count from 1. It is 0 if the diagnostic is about the whole input. */
  line: number;
  column: number;
  object: string;
}

/** A CronJob, a maintenance window or a bare expression. */
export interface Schedule {
  object: string;
  timeZone: string;
  description: string;
  /** The next scheduled times after the simulation's start time, even if they are after its end. */
  firings: Firing[];
  /**
   * Missed runs that a CronJob caught up on. They were scheduled before the start time, or before its schedule was
   * edited.
   */
  caughtUp?: Firing[];
  lastScheduleTime?: Timestamp;
}

export interface Firing {
  at: Timestamp;
  /** `cutoff` and `end` are set for a maintenance window. */
  cutoff?: Timestamp;
  end?: Timestamp;
  /** What happens to a CronJob's run, if it is scheduled within the simulation. */
  fate?: "ran" | "late" | "replaced" | "skipped";
  reason?: string;
  job?: string;
  startedAt?: Timestamp;
  scheduledTimestamp?: string;
}

/** A scheduling attempt whose outcome differs from the pod's previous attempt. */
export interface Placement {
  pod: string;
  at: Timestamp;
  /** Empty if the pod fits on no node. */
  node: string;
  /** All the nodes that tie for the highest score. */
  best: string[];
  /** The message of the FailedScheduling event. */
  message: string;
  nominated: string;
  victims: string[];
  /** Included if the cluster has at most 100 nodes, and always for the pod named by the `explain` option. */
  nodes?: Verdict[];
  reason?: string;
}

/** The scheduler's result for one node. It has either `rejected`, or `scores` and `total`. */
export interface Verdict {
  name: string;
  rejected?: { plugin: string; reason: string; details?: string[] };
  /** The weighted score from each plugin. */
  scores?: Record<string, number>;
  total?: number;
}

export interface Eviction {
  pod: string;
  node: string;
  cause: "taint" | "preemption" | "drain" | "nodeDeleted" | "pressure" | "reclaim";
  at: Timestamp;
  /** On a real cluster, the eviction can happen at any time between `earliest` and `latest`. */
  earliest: Timestamp;
  latest: Timestamp;
  reason: string;
  /** What happens next, such as whether the pod is replaced. */
  aftermath: string;
}

/** What would happen to a running pod if its node stopped sending heartbeats at the simulation's start time. */
export interface Countdown {
  pod: string;
  node: string;
  /** The time until the pod is evicted, or null if it never is. */
  seconds: number | null;
  reason: string;
}

/**
 * One pod's lifecycle. A time is omitted if the event hasn't happened. Times before the simulation are reported as its
 * start time.
 */
export interface Pod {
  pod: string;
  /** The top-level workload, such as a Deployment. For a standalone pod, this is the pod itself. */
  owner: string;
  /** Empty if the pod is never scheduled. */
  node: string;
  createdAt: Timestamp;
  boundAt?: Timestamp;
  /** When its volumes were mounted, if it has PVCs. */
  mountedAt?: Timestamp;
  /** When it first became Ready. */
  readyAt?: Timestamp;
  /** When it finished, if it exited on its own. */
  finishedAt?: Timestamp;
  /** When its deletion was requested. */
  deletedAt?: Timestamp;
  goneAt?: Timestamp;
  /** Why it isn't Ready when the simulation ends. */
  waiting?: string;
}

/** The state of a PersistentVolumeClaim when the simulation ends. */
export interface Claim {
  /** The PVC, as `namespace/name`. */
  claim: string;
  /** Empty if it is unbound. */
  volume: string;
  /** A phrase such as "in zone a". It is empty if any node can use the volume. */
  where: string;
  /** The node that the volume is attached to, if it can be attached to only one. */
  attachedTo?: string;
  /** True if the input doesn't say how the volume is provisioned or where it is, so that had to be assumed. */
  assumed: boolean;
  createdAt: Timestamp;
  boundAt?: Timestamp;
  goneAt?: Timestamp;
}

/** A period in which the API server rejects a workload's new pods or Jobs. */
export interface Refusal {
  owner: string;
  at: Timestamp;
  endedAt?: Timestamp;
  /** The API server's error message. */
  message: string;
}

/** A drain of one node. */
export interface Drain {
  node: string;
  at: Timestamp;
  endedAt?: Timestamp;
  outcome: "drained" | "failed" | "waiting" | "unknown";
  /** What stopped or blocked the drain, if anything did. */
  reason: string;
}

/** The rolling upgrade that one `upgrade` event starts. */
export interface Upgrade {
  at: Timestamp;
  endedAt?: Timestamp;
  outcome: "finished" | "failed" | "waiting" | "unknown";
  reason: string;
  /** The workloads that have a pod evicted by the upgrade, worst first. */
  workloads: Downtime[];
}

/** The impact of an upgrade on one workload. */
export interface Downtime {
  object: string;
  /** The time with no Ready replica, or null if there is still none when the simulation ends. */
  downSeconds: number | null;
  /** The lowest number of Ready replicas at any time. */
  lowest: number;
  /** The number of Ready replicas before the upgrade. */
  replicas: number;
  reason: string;
  /** The codes of the assumptions that could change this result. */
  restsOn: string[];
}

export interface Event {
  at: Timestamp;
  type: "Normal" | "Warning";
  object: string;
  reason: string;
  message: string;
}
