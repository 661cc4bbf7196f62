/** The page asks the service worker for its state, or to change to the newest version. */
export type OfflineCommand = "state" | "update";

/** "update" means that a newer version is stored and waiting. */
export type OfflineState = "ready" | "update";
