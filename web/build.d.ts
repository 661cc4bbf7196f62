// The build scripts in tools/ supply these values.

/** Go's wasm_exec.js, from the toolchain that built the engine. */
declare module "go:wasm_exec";

/** These paths are relative to the script that uses them. */
declare const STYLES_PATH: string;
declare const SHELL_PATH: string;
declare const WORKER_PATH: string;
declare const ENGINE_PATH: string;
declare const PACKED_PATH: string;
declare const DATA_PATH: string;

declare const ENGINE_BYTES: number;
declare const WORKER_SOURCE: string;
