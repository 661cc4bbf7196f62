import type { Page } from "@playwright/test";
import { type App, expect, test } from "./fixture.ts";

/** Keeps the last answers that the engine drew. */
function overhearEngine(page: Page) {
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

async function expectAnswersAsDrawn(app: App): Promise<void> {
  await app.ready();
  const [shown, drawn] = await app.answers.evaluate((answers) => {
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
    return [answers, fresh].map((region) => [...region.childNodes].flatMap(outline));
  });
  expect(shown).toEqual(drawn);
}

for (const example of ["tour", "cronjobs", "patch-night"]) {
  test(`after edits and steps, ${example} shows just what the engine drew`, async ({ app, page }) => {
    await overhearEngine(page);
    await app.open(`#example=${example}`);
    const text = await app.text();
    for (const time of ["T03:07", "T03:08", "T22:41"]) {
      await app.setText(text.replace(/(?<=start: [\d-]+)T\d\d:\d\d/, time));
      await expectAnswersAsDrawn(app);
      for (let step = 0; step < 3; step++) {
        await app.control("next").click();
        await expectAnswersAsDrawn(app);
      }
    }
  });
}

test("markup in the reader's words stays text when only those words change", async ({ app }) => {
  await app.open();
  for (const statement of ["plain", `<b id="x">&amp;'`, '&lt;i&gt; = "<"']) {
    await app.setText(JSON.stringify({ apiVersion: "kubewhen/v1", kind: "Scenario", spec: { expect: [statement] } }));
    await expect(app.region("problems")).toContainText(statement);
  }
});

test("answers follow an edit after a translator has wrapped their words", async ({ app, page }) => {
  await overhearEngine(page);
  await app.open("#example=cronjobs");
  await app.answers.locator("#details .answer").evaluate((sentence) => {
    const wrapper = document.createElement("font");
    wrapper.append(sentence.childNodes[1] as Node);
    sentence.insertBefore(wrapper, sentence.childNodes[1] ?? null);
  });
  await app.setText((await app.text()).replace(/(?<=start: [\d-]+)T\d\d:\d\d/, "T03:07"));
  await expectAnswersAsDrawn(app);
});
