/**
 * Works out when the manifests' schedules fire, where their pods land and when those are evicted.
 * Faults in the text are `diagnostics` of the report. The promise is rejected only for wrong options,
 * or if the engine cannot run.
 */
export function evaluate(text: string, options?: Options): Promise<Report>;

/**
 * Tries the loss of each node and zone, each drain, a rolling upgrade, a restart of each workload and a year of
 * schedules, and ranks what goes wrong. A Scenario's events are set aside. It is rejected as `evaluate` is.
 */
export function review(text: string, options?: ReviewOptions): Promise<Review>;

export interface ReviewOptions extends Pick<Options, "now" | "timeoutSeconds"> {
  /** For how many groups of like findings to search for a proven fix, worst first. Default: 0. */
  fixes?: number;
}

export interface Review {
  version: 1;
  diagnostics: Diagnostic[];
  /** Worst first. */
  findings: Finding[];
}

/** The worst that was seen of one kind of trouble, for one workload or schedule. */
export interface Finding {
  /** The same however the rest of the text changes. */
  id: string;
  code: string;
  severity: "high" | "medium" | "low";
  object: string;
  message: string;
  file: string;
  line: number;
  /** What brings it: `node/NAME`, `zone/NAME`, `upgrade` or `restart`. */
  targets: string[];
  /** The codes of the assumptions that could change it. */
  restsOn: string[];
  /** An edit after which a new review does not have it, and what that makes worse. */
  fix?: { title: string; worse: string[] };
}

export interface Options {
  /** The start of the run, unless a Scenario gives one. Default: the present moment. */
  now?: Date | Timestamp;
  /** How many firings to list for each schedule. Default: 10. */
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
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  file: string;
  /** From 1; it is 0 for the input as a whole. */
  line: number;
  column: number;
  object: string;
}

/** A CronJob, a maintenance window or a bare expression. */
export interface Schedule {
  object: string;
  timeZone: string;
  description: string;
  /** The next ones from the start, whatever the duration. */
  firings: Firing[];
  /** Slots that a CronJob ran although they lay before the start, or before an edit of its schedule. */
  caughtUp?: Firing[];
  lastScheduleTime?: Timestamp;
}

export interface Firing {
  at: Timestamp;
  /** For a window. */
  cutoff?: Timestamp;
  end?: Timestamp;
  /** For a CronJob's slot within the run. */
  fate?: "ran" | "late" | "replaced" | "skipped";
  reason?: string;
  job?: string;
  startedAt?: Timestamp;
  scheduledTimestamp?: string;
}

/** A scheduling attempt with a new outcome. */
export interface Placement {
  pod: string;
  at: Timestamp;
  /** Empty if none fits. */
  node: string;
  /** All nodes tied at the top. */
  best: string[];
  /** The FailedScheduling text. */
  message: string;
  nominated: string;
  victims: string[];
  /** Given when the cluster has at most 100 nodes, and for the explained pod. */
  nodes?: Verdict[];
  reason?: string;
}

/** One node's part in a placement: either `rejected`, or `scores` and `total`. */
export interface Verdict {
  name: string;
  rejected?: { plugin: string; reason: string; details?: string[] };
  /** Weighted, by plugin. */
  scores?: Record<string, number>;
  total?: number;
}

export interface Eviction {
  pod: string;
  node: string;
  cause: "taint" | "preemption" | "drain" | "nodeDeleted" | "pressure" | "reclaim";
  at: Timestamp;
  /** These bound the moment on a real cluster. */
  earliest: Timestamp;
  latest: Timestamp;
  reason: string;
  /** What becomes of its place, such as that it is never replaced. */
  aftermath: string;
}

/** What would happen to a running pod if its node went silent at the start. */
export interface Countdown {
  pod: string;
  node: string;
  /** Until its eviction; null for never. */
  seconds: number | null;
  reason: string;
}

/** One pod's life. A moment that has not come is left out, and one before the start is the start. */
export interface Pod {
  pod: string;
  /** The workload that people name, such as the Deployment; the pod itself if it has none. */
  owner: string;
  /** Empty if it never has one. */
  node: string;
  createdAt: Timestamp;
  boundAt?: Timestamp;
  /** When it had its volumes, if it has claims. */
  mountedAt?: Timestamp;
  /** The first time. */
  readyAt?: Timestamp;
  /** If it ended by itself. */
  finishedAt?: Timestamp;
  /** When it was asked to go. */
  deletedAt?: Timestamp;
  goneAt?: Timestamp;
  /** Why it is not ready at the end. */
  waiting?: string;
}

/** A PersistentVolumeClaim, as the run leaves it. */
export interface Claim {
  /** namespace/name */
  claim: string;
  /** Empty if it is unbound. */
  volume: string;
  /** A phrase such as "in zone a". It is empty if any node can use the volume. */
  where: string;
  /** The node that has it, for a disk that only one can have. */
  attachedTo?: string;
  /** The text does not say how its volume is made, or where that is. */
  assumed: boolean;
  createdAt: Timestamp;
  boundAt?: Timestamp;
  goneAt?: Timestamp;
}

/** A time in which the API server does not let a workload have a pod or a Job. */
export interface Refusal {
  owner: string;
  at: Timestamp;
  endedAt?: Timestamp;
  /** The server's. */
  message: string;
}

/** The draining of one node. */
export interface Drain {
  node: string;
  at: Timestamp;
  endedAt?: Timestamp;
  outcome: "drained" | "failed" | "waiting";
  /** What stopped it or held it up, if anything did. */
  reason: string;
}

/** The roll that one upgrade event asks for. */
export interface Upgrade {
  at: Timestamp;
  endedAt?: Timestamp;
  outcome: "finished" | "failed" | "waiting";
  reason: string;
  /** Those that lose a pod to it, worst first. */
  workloads: Downtime[];
}

/** What an upgrade costs one workload. */
export interface Downtime {
  object: string;
  /** With no ready replica; null if it still has none when the run ends. */
  downSeconds: number | null;
  /** The fewest that are ready at any moment. */
  lowest: number;
  /** Ready before the upgrade. */
  replicas: number;
  reason: string;
  /** The codes of the assumptions that could change it. */
  restsOn: string[];
}

export interface Event {
  at: Timestamp;
  type: "Normal" | "Warning";
  object: string;
  reason: string;
  message: string;
}
