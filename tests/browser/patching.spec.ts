import type { Page } from "@playwright/test";
import { type App, expect, test } from "./fixture.ts";

/** Records the last regions that the engine rendered. */
function recordEngineOutput(page: Page) {
  return page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.addEventListener("message", ({ data }) => {
          const drawn = JSON.parse(data.reply ?? "{}").page?.regions;
          if (drawn) Object.assign(window, { drawn });
        });
      }
    };
  });
}

async function expectResultsAsDrawn(app: App): Promise<void> {
  await app.ready();
  const [shown, drawn] = await app.results.evaluate((results) => {
    const fresh = document.createElement("div");
    const regions = Reflect.get(window, "drawn");
    fresh.innerHTML = regions.answers;
    for (const inner of fresh.querySelectorAll("[data-region]")) inner.innerHTML = regions[inner.dataset.region];
    // The order of attributes is the one thing that may differ.
    const outline = (node: Node): string[] =>
      node instanceof Element
        ? [
            `${node.localName} ${[...node.attributes].map(({ name, value }) => `${name}=${value}`).sort()}`,
            ...[...node.childNodes].flatMap(outline),
            "/",
          ]
        : [node.nodeValue ?? ""];
    return [results, fresh].map((region) => [...region.childNodes].flatMap(outline));
  });
  expect(shown).toEqual(drawn);
}

for (const example of ["tour", "cronjobs", "patch-night"]) {
  test(`after edits and steps, ${example} shows exactly what the engine drew`, async ({ app, page }) => {
    await recordEngineOutput(page);
    await app.open(`#example=${example}`);
    const text = await app.text();
    for (const time of ["T03:07", "T03:08", "T22:41"]) {
      await app.setText(text.replace(/(?<=start: [\d-]+)T\d\d:\d\d/, time));
      await expectResultsAsDrawn(app);
      for (let step = 0; step < 3; step++) {
        await app.control("next").click();
        await expectResultsAsDrawn(app);
      }
    }
  });
}

test("markup in the user's input stays text when only that input changes", async ({ app }) => {
  await app.open();
  for (const statement of ["plain", `<b id="x">&amp;'`, '&lt;i&gt; = "<"']) {
    await app.setText(JSON.stringify({ apiVersion: "kubewhen/v1", kind: "Scenario", spec: { expect: [statement] } }));
    await expect(app.region("problems")).toContainText(statement);
  }
});

test("results still update after a page translator has wrapped their text in elements", async ({ app, page }) => {
  await recordEngineOutput(page);
  await app.open("#example=cronjobs");
  await app.results.locator("#details .answer").evaluate((sentence) => {
    const wrapper = document.createElement("font");
    wrapper.append(sentence.childNodes[1] as Node);
    sentence.insertBefore(wrapper, sentence.childNodes[1] ?? null);
  });
  await app.setText((await app.text()).replace(/(?<=start: [\d-]+)T\d\d:\d\d/, "T03:07"));
  await expectResultsAsDrawn(app);
});
