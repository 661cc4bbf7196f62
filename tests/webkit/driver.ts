// Drives Debian's WebKitGTK, which has Safari's engine, over plain WebDriver. Playwright needs a build of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test as base, expect } from "@playwright/test";
import { FileServer, serveSite } from "../browser/servers.ts";

export { expect };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message}`);
  return value;
}

/** One WebKit window. Selectors are looked up in the first `<kube-when>` element's shadow root. */
class Browser {
  constructor(readonly session: string) {}

  post(path, body = {}) {
    return send("POST", this.session + path, body);
  }

  /** Runs a function in the page. Its first argument is the shadow root. */
  run(action, ...args) {
    const script = `return (${action})(document.querySelector("kube-when")?.shadowRoot, ...arguments)`;
    return this.post("/execute/sync", { script, args });
  }

  async open(url) {
    await this.post("/url", { url: "about:blank" });
    await this.post("/url", { url });
    await this.find(".frame[data-state=ready]");
  }

  /** Waits for the first element that matches and contains the words, and returns its WebDriver path. */
  async find(selector, words = "") {
    const first = (root, selector, words) =>
      [...(root?.querySelectorAll(selector) ?? [])].find(({ textContent }) => textContent.includes(words)) ?? null;
    let element = null;
    const isFound = async () => {
      element = await this.run(first, selector, words);
      return !!element;
    };
    await expect.poll(isFound, { message: `${selector} with "${words}"`, timeout: 60_000 }).toBe(true);
    return `/element/${Object.values(element)[0]}`;
  }

  /** Finds the element again if a render has replaced it in the meantime. */
  async click(selector, words = "") {
    await expect(async () => this.post(`${await this.find(selector, words)}/click`)).toPass({ timeout: 60_000 });
  }

  /** Selects all of the editor's text, and types over it. */
  async typeOver(text) {
    const control = "\uE009";
    const down = (value) => ({ type: "keyDown", value });
    const up = (value) => ({ type: "keyUp", value });
    const press = (key) => [down(key), up(key)];
    await this.run((root) => root.querySelector(".cm-content").focus());
    const actions = [down(control), ...press("a"), up(control), ...[...text].flatMap(press)];
    await this.post("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  text() {
    return this.run((root) => root.host.text);
  }
}

export const test = base.extend({
  site: async ({ browserName: _ }, use) => {
    const server = await serveSite();
    await use(server.url);
    server.stop();
  },
  host: async ({ browserName: _ }, use) => {
    const server = await new FileServer().start();
    await use(server);
    server.stop();
  },
  webkit: async ({ browserName: _ }, use) => {
    const port = await freePort();
    // In a process group of its own, the driver, the browser and the X server can be stopped together.
    const driver = spawn("xvfb-run", ["-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    try {
      const address = `http://127.0.0.1:${port}`;
      await expect(() => send("GET", `${address}/status`)).toPass({ timeout: 30_000 });
      const { sessionId } = await send("POST", `${address}/session`, { capabilities: {} });
      const browser = new Browser(`${address}/session/${sessionId}`);
      await browser.post("/window/rect", { width: 1366, height: 860 });
      await use(browser);
      await send("DELETE", browser.session);
    } finally {
      process.kill(-driver.pid);
    }
  },
});
