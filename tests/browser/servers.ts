import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { root } from "../../tools/common.mjs";

export const dist = join(root, "dist");
export const cli = join(root, "bin", "kubewhen");

export interface Running {
  /** The URL ends in a slash. */
  url: string;
  stop(): void;
}

/** Runs `kubewhen serve` on a free port. */
export function serveSite(command = cli, args = ["--dir", dist], cwd = root): Promise<Running> {
  return listen(command, ["serve", ...args], cwd);
}

/** Runs `kubewhen open` on a free port. Its URL ends in the token. */
export function openInPage(args: string[], cwd: string): Promise<Running> {
  return listen(cli, ["open", "--no-browser", "--dir", dist, ...args], cwd);
}

function listen(command: string, args: string[], cwd: string): Promise<Running> {
  const server = spawn(command, [...args, "--addr", "127.0.0.1:0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  return new Promise((resolve, reject) => {
    server.on("error", reject).on("exit", (code) => reject(new Error(`kubewhen ${args[0]} exited with ${code}`)));
    server.stdout.once("data", (line) => resolve({ url: /http\S+/.exec(line)?.[0] ?? "", stop: () => server.kill() }));
  });
}

// WebAssembly is left out, as it is on many plain file servers.
const mediaTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
};

/** This acts as a third party's file server. It has no compression or CORS, and serves the site at /tools/kubewhen/. */
export class FileServer implements Running {
  url = "";
  /** Each request's path, with the bytes sent for it. */
  readonly sent: [string, number][] = [];
  private readonly pages = new Map<string, { body: string; headers: Record<string, string> }>();
  private readonly folders = new Map([["/tools/kubewhen/", dist]]);

  private readonly server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", this.url).pathname.replace(/\/$/, "/index.html");
    const page = this.pages.get(path);
    const [prefix, folder] = [...this.folders].find(([start]) => path.startsWith(start)) ?? [];
    const body = page?.body ?? (folder && (await readFile(join(folder, path.slice(prefix?.length))).catch(() => "")));
    const type = mediaTypes[extname(path)] ?? "application/octet-stream";
    this.sent.push([path, body?.length ?? 0]);
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...page?.headers }).end(body);
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
    return this;
  }

  /** Serves a text at a path, and returns its URL. */
  put(path: string, body: string, headers: Record<string, string> = {}): string {
    this.pages.set(`/${path}`, { body, headers });
    return this.url + path;
  }

  /** Serves a folder under a path that ends in a slash, and returns its URL. */
  mount(path: string, folder: string): string {
    this.folders.set(`/${path}`, folder);
    return this.url + path;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
