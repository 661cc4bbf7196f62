// This stores each version of the site in full, and serves the one that the user chose. It doesn't rely on a waiting
// service worker, because browsers activate that when the last tab closes, possibly in the middle of a workshop.
import { chooseEngine } from "../engine/download.ts";
import type { OfflineCommand, OfflineState } from "./messages.ts";

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const FILES: string[];
declare const ENGINE_PATH: string;
declare const PACKED_PATH: string;
declare const WORKER_PATH: string;
declare const ENGINE_BYTES: number;

const { scope } = self.registration;
// Several sites may share an origin, and with it the caches.
const prefix = `kubewhen ${scope} `;
const newest = prefix + VERSION;
const choice = `${prefix}choice`;

async function chosen(): Promise<string> {
  const name = await (await caches.match(scope, { cacheName: choice }))?.text();
  return name && (await caches.has(name)) ? name : newest;
}

/** Records the chosen version, and deletes all versions except the chosen, the newest and the previous one. */
async function choose(name: string): Promise<void> {
  // Other tabs may still be running the previous version, and need its worker script.
  const kept = [name, newest, choice, await chosen()];
  await (await caches.open(choice)).put(scope, new Response(name));
  for (const cache of await caches.keys())
    if (cache.startsWith(prefix) && !kept.includes(cache)) await caches.delete(cache);
}

async function store(): Promise<void> {
  const engine = await chooseEngine({
    plain: scope + ENGINE_PATH,
    packed: scope + PACKED_PATH,
    worker: scope + WORKER_PATH,
    engineBytes: ENGINE_BYTES,
  });
  // A cached file with a hash in its name is always correct. Any other cached file may be from an older version.
  const requests = [...FILES, engine.slice(scope.length)].map(
    (file) => new Request(scope + file, { cache: isHashed(file) ? "force-cache" : "no-cache" }),
  );
  await (await caches.open(newest)).addAll(requests);
  await self.skipWaiting();
}

function isHashed(file: string): boolean {
  return file.startsWith("assets/");
}

async function respond(request: Request, file: string): Promise<Response> {
  const cacheName = isHashed(file) ? undefined : await chosen();
  const stored = await caches.match(scope + file, { cacheName, ignoreVary: true });
  // Some hosts redirect embed.html to embed, and browsers reject a redirected response for a navigation.
  if (stored?.redirected) return new Response(stored.body, stored);
  return stored ?? fetch(request);
}

async function obey(command: OfflineCommand): Promise<OfflineState> {
  if (command === "update") await choose(newest);
  return (await chosen()) === newest ? "ready" : "update";
}

self.addEventListener("install", (event) => event.waitUntil(store()));

self.addEventListener("activate", (event) =>
  event.waitUntil(
    chosen()
      .then(choose)
      .then(() => self.clients.claim()),
  ),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const file = request.url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^index\.html$/, "");
  if (FILES.includes(file) || isHashed(file)) event.respondWith(respond(request, file));
});

self.addEventListener("message", (event) =>
  event.waitUntil(obey(event.data).then((state) => event.ports[0]?.postMessage(state))),
);
