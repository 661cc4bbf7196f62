// These tests use the page at random in two tabs. Any YAML that the user left in a document must stay accessible.
import { readFileSync } from "node:fs";
import type { Download } from "@playwright/test";
import { type App, expect, sabotage, test } from "./fixture.ts";
import { cronJob, fragment, pod, start } from "./samples.ts";

const actionsPerSeed = 150;

function generator(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function settled(app: App): Promise<void> {
  return expect(app.frame).toHaveAttribute("data-state", /ready|crashed/, { timeout: 60_000 });
}

for (const seed of [1, 2]) {
  test(`no YAML is lost in ${actionsPerSeed} random actions, from seed ${seed}`, async ({ app, context }) => {
    test.setTimeout(600_000);
    await sabotage(context, 'request.includes("poison")', "kubewhenCall = () => undefined");
    const random = generator(seed);
    const oneOf = <T>(choices: T[]): T => choices[random(choices.length)] as T;
    const tabs = [await app.open(), await app.secondTab()];
    let tab = app;
    /** This set has each version of the YAML until it is edited in the only tab that shows it. */
    const left = new Set<string>();
    let step = 0;

    const edit = async (change: () => Promise<unknown>) => {
      const before = await tab.text();
      await change();
      await settled(tab);
      const shownElsewhere = (await tabs.find((other) => other !== tab)?.text()) === before;
      if (!shownElsewhere) left.delete(before);
      const after = await tab.text();
      if (after.includes("mark-")) left.add(after);
    };
    const atEnd = async (text: string) => {
      await tab.editor.press("ControlOrMeta+End");
      await tab.paste(text);
    };
    const visit = async (address: string) => {
      await tab.page.goto(random(2) ? "about:blank" : tab.page.url());
      await tab.page.goto(app.site + address);
    };
    const lessons = ["clock-changes", "reading-cron"];
    const actions: Record<string, () => Promise<unknown>> = {
      type: () => edit(() => atEnd("\n#").then(() => tab.page.keyboard.type(` mark-${step}`))),
      paste: () => edit(() => atEnd(`\n---\n${pod(`mark-${step}`)}`)),
      pasteOver: () => edit(() => tab.editor.press("ControlOrMeta+a").then(() => tab.paste(cronJob(`mark-${step}`)))),
      crash: () => edit(() => atEnd(`\n# poison mark-${step}\n`)),
      undo: () => edit(() => tab.control("shell:undo").click()),
      example: () => tab.control("example").selectOption(oneOf(["tour", "cronjobs"])),
      link: () => visit(fragment({ text: pod(`shared-${random(3)}`), start })),
      lesson: () => visit(`#lesson=${oneOf(lessons)}`),
      file: async () => {
        const dataTransfer = await tab.page.evaluateHandle(
          (text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped.yaml"));
            return transfer;
          },
          pod(`mark-${step}`),
        );
        await tab.results.dispatchEvent("drop", { dataTransfer });
        await expect.poll(() => tab.text()).toBe(pod(`mark-${step}`));
        left.add(await tab.text());
      },
      list: async () => {
        const rows = await tab.documents();
        await rows
          .nth(random(await rows.count()))
          .locator(".entry")
          .click();
      },
      otherTab: async () => {
        tab = tabs.find((other) => other !== tab) ?? tab;
      },
      bareAddress: () => visit(""),
      reload: async () => {
        const before = await tab.text();
        await tab.page.reload();
        await settled(tab);
        if (left.has(before)) expect(await tab.text()).toBe(before);
      },
    };

    const done: string[] = [];
    for (; step < actionsPerSeed; step++) {
      const name = oneOf(["type", "type", ...Object.keys(actions)]);
      done.push(name);
      await actions[name]?.();
      await settled(tab);
      const lost = async () => {
        const saved = await tab.savedTexts();
        return [...left].filter((text) => !saved.includes(text));
      };
      await expect.poll(lost, { message: done.join(" ") }).toEqual([]);
    }
    expect(new Set(done)).toEqual(new Set(Object.keys(actions)));

    // The user must also be able to download everything that is stored.
    await visit("");
    await settled(tab);
    const count = await (await tab.documents()).count();
    const downloads: Download[] = [];
    tab.page.on("download", (download) => downloads.push(download));
    for (let row = 0; row < count; row++) {
      const download = tab.page.waitForEvent("download");
      await tab.dialog
        .getByRole("button", { name: /^Download/ })
        .nth(row)
        .click();
      await download;
      // Chromium allows ten downloads a second, and a document may have two.
      await tab.page.waitForTimeout(400);
    }
    // The YAML that was added after an opened file is a download of its own.
    const files = await Promise.all(downloads.map(async (download) => readFileSync(await download.path(), "utf8")));
    const reached = [...files, ...files.map((file, index) => `${file}---\n${files[index + 1]}`)];
    expect(left.size).toBeGreaterThan(10);
    expect([...left].filter((text) => !reached.includes(text))).toEqual([]);
  });
}
