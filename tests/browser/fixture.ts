import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { type BrowserContext, test as base, expect, type FileChooser, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";
import { root } from "../../tools/common.mjs";
import type { KubeWhenElement } from "../../web/package/element.d.ts";
import type { Shared } from "../../web/shell/link.ts";
import { FileServer, serveSite } from "./servers.ts";

export { expect };

/** One `<kube-when>` element, driven the way a user would drive it. */
export class Widget {
  readonly frame: Locator;
  readonly editor: Locator;
  readonly results: Locator;
  readonly status: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly element = page.locator("kube-when").first(),
  ) {
    this.frame = element.locator(".frame");
    this.editor = element.locator(".cm-content");
    this.results = this.region("answers");
    this.status = element.locator(".status");
    this.dialog = element.locator("dialog");
  }

  region(name: string): Locator {
    return this.element.locator(`[data-region=${name}]`);
  }

  /** Returns the first control with this data-act, and this data-arg if one is given. */
  control(action: string, argument?: string): Locator {
    const selector = `[data-act="${action}"]${argument === undefined ? "" : `[data-arg="${argument}"]`}`;
    return this.element.locator(selector).first();
  }

  get details(): Locator {
    return this.region("details");
  }

  /** Opens a tab of the details. */
  async tab(name: string): Promise<void> {
    await this.details.locator(`.tab[data-arg=${name}]`).click();
    await expect(this.details.locator(`.tab[data-arg=${name}]`)).toHaveAttribute("aria-pressed", "true");
  }

  /** Waits until the engine has nothing left to do. */
  async ready(): Promise<this> {
    await expect(this.frame).toHaveAttribute("data-state", "ready", { timeout: 60_000 });
    return this;
  }

  text(): Promise<string> {
    return this.element.evaluate((element: KubeWhenElement) => element.text);
  }

  /** Selects all of the YAML, pastes over it and waits for the results. */
  async setText(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.paste(text);
    await this.ready();
  }

  async paste(text: string): Promise<void> {
    await this.editor.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }),
      );
    }, text);
  }

  /** Types at the end of the YAML, key by key, and waits for the results. */
  async append(keys: string): Promise<void> {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.type(keys);
    await this.ready();
  }

  /** Clicks a control that opens the file picker, and picks files. */
  async choose(action: string, files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.control(action).click();
    await (await chooser).setFiles(files);
  }

  /** Picks files through the Open dialog. */
  async openFiles(files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
    await this.control("set", "dialog=dump").click();
    await this.choose("shell:open", files);
  }

  /** Blocks the engine's download until `release` is called. */
  async holdEngine(): Promise<{ release(): void }> {
    let release = (): void => undefined;
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await this.page.route("**/engine-*", (route) => released.then(() => route.continue()));
    return { release };
  }
}

/** The full page. */
export class App extends Widget {
  constructor(
    page: Page,
    readonly site: string,
  ) {
    super(page);
  }

  /** Loads the page, with a fragment such as `#example=tour`, and waits for the results. */
  async open(fragment = ""): Promise<this> {
    await this.page.goto("about:blank");
    await this.page.goto(this.site + fragment);
    return this.ready();
  }

  async reload(): Promise<this> {
    await this.page.reload();
    return this.ready();
  }

  /** The line above the editor. */
  get heading(): Locator {
    return this.element.locator(".document");
  }

  /** Opens the list of documents, and returns its rows. */
  async documents(): Promise<Locator> {
    await this.control("shell:documents").click();
    return this.dialog.locator(".documents li");
  }

  /** Opens the latest document whose row contains these words. */
  async openDocument(words: string): Promise<void> {
    await (await this.documents()).filter({ hasText: words }).first().locator(".entry").click();
    await expect(this.dialog).toHaveCount(0);
  }

  /** Returns the contents of the documents that would survive a reload. */
  savedTexts(): Promise<string[]> {
    return this.page.evaluate(() =>
      Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith("kubewhen:text:") ? [text] : [])),
    );
  }

  /** Opens the site in another tab of the same browser. */
  async secondTab(fragment = ""): Promise<App> {
    return new App(await this.page.context().newPage(), this.site).open(fragment);
  }

  /** Takes the link from the Share dialog, and closes it. */
  async shareLink(): Promise<string> {
    await this.control("shell:share").click();
    const link = await this.dialog.locator('[data-act="shell:copy"]').first().getAttribute("data-arg");
    await this.page.keyboard.press("Escape");
    await expect(this.dialog).toHaveCount(0);
    return link ?? "";
  }

  /** Decodes the link in the Share dialog. */
  async sharedContent(): Promise<Shared> {
    const packed = (await this.shareLink()).replace(/.*#v1=/, "");
    return JSON.parse(inflateSync(Buffer.from(packed, "base64url")).toString());
  }
}

/** Runs a statement in each worker before every call whose `request` passes the condition. */
export async function sabotage(page: Page | BrowserContext, condition: string, statement: string): Promise<void> {
  const preface = `addEventListener("message", ({ data: { request = "" } }) => { if (${condition}) { ${statement} } });`;
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ contentType: "text/javascript", body: preface + (await response.text()) });
  });
}

/** Lists what axe-core finds serious or critical on the page. */
export async function seriousViolations(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(join(root, "node_modules/axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof Axe }).axe.run({ preload: false }),
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}

interface Fixtures {
  /** The full page, not yet opened. */
  app: App;
  /** A plain file server on another origin than `site`. */
  host: FileServer;
  /** Uncaught errors and Content Security Policy violations. The test fails if there are any. */
  faults: string[];
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    async ({ browserName: _ }, use) => {
      const server = await serveSite();
      await use(server.url);
      server.stop();
    },
    { scope: "worker" },
  ],
  app: ({ page, site }, use) => use(new App(page, site)),
  host: async ({ browserName: _ }, use) => {
    const server = await new FileServer().start();
    await use(server);
    server.stop();
  },
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
      context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
