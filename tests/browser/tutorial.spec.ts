import { read } from "../../tools/common.mjs";
import { expect, test } from "./fixture.ts";

test("the page does what the tutorial says", async ({ app }) => {
  const tutorial = read("docs/tutorial.md");
  const [yaml, toleration] = [...tutorial.matchAll(/^```yaml.*\n([^`]+)```/gm)].map((match) => match[1]);
  const sentence = /^> (.+)/m.exec(tutorial)[1].replaceAll("`", "");
  const why = app.details.locator(".answer").first();

  await app.open();
  await app.setText(yaml);
  await expect(app.details.getByRole("button", { name: "Why", exact: true })).toHaveAttribute("aria-pressed", "true");
  await expect(why).toHaveText(sentence);

  await app.results.getByLabel("Playback speed").selectOption("300");
  await app.results.getByRole("button", { name: "Play", exact: true }).click();
  await expect(app.results.locator("#node-0 .pod")).toContainText("Terminating");
  await expect(app.results.locator(".pod.running")).toHaveCount(3);
  await expect(why).toHaveText(sentence);
  await expect(app.details).toContainText("Evicted at +6m50s");

  await app.editor.press("ControlOrMeta+End");
  await app.paste(toleration);
  await expect(why).toHaveText(sentence.replace("5m50s", "1m20s"));
  await expect(app.details).toContainText("Evicted at +2m20s");
});
