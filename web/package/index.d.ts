/**
 * Works out when the manifests' schedules fire, where their pods land and when those are evicted.
 * Faults in the text are `diagnostics` of the report. The promise is rejected only for wrong options,
 * or if the engine cannot run.
 */
export function evaluate(text: string, options?: Options): Promise<Report>;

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

export interface Report {
  version: 1;
}
