// These snippets have the forms that manuals print, as they arrive when a reader copies them.
import { expect, test } from "./fixture.ts";
import { cronJob, pod } from "./samples.ts";

const node = (name: string, value: string) =>
  `apiVersion: v1\nkind: Node\nmetadata:\n  name: ${name}\nspec:\n  taints:\n  - key: "risk"\n    value: "${value}"\n    effect: "NoExecute"`;
const toleration =
  'tolerations:\n- key: "risk"\n  operator: "Lt"\n  value: "8"\n  effect: "NoExecute"\n  tolerationSeconds: 45';
const profile =
  "    apiVersion: config.openshift.io/v1\n    kind: Node\n    metadata:\n      name: cluster\n    spec:\n      workerLatencyProfile: LowUpdateSlowReaction 1\n\n    # ...\n\n    1\n    Sets the profile.";

for (const [form, snippet, clicks, answer] of [
  ["a profile with a callout", profile, 1, "sample is evicted 6m after"],
  ["a CronJob without indentation", cronJob("flat", "10 2 * * *").replace(/^ +/gm, ""), 1, "At 02:10 every day"],
  ["a tainted node", node("spare", "3"), 0, "A pod needs {key: risk"],
  ["tolerations", toleration, 1, "a value less than 8"],
  [
    "objects and a fragment",
    `${node("a", "3")}\n${node("b", "9")}\n\nThen:\n\n${toleration}`,
    1,
    "evicted from a matching node after 45s",
  ],
  [
    "bulleted AWS options",
    '  • --schedule-timezone "Asia/Seoul"\n\n  • --schedule "cron(0 4 ? * FRI *)"',
    0,
    "At 04:00 on Fridays (Asia/Seoul)",
  ],
  ["a feature gate", "--feature-gates=TaintTolerationComparisonOperators=true", 0, "tolerations are enabled"],
  ["kubectl create", "kubectl create deployment shop --image=nginx --replicas=5", 0, "5 pods on 3 nodes"],
  ["a commented diagram", "# ┌ minute\n# │ ┌ hour\n# 5 * * * *", 1, "next runs"],
  ["a cron field", "0-20/5", 1, "next runs"],
  [
    "a cluster's message",
    "Cannot determine if job needs to be started. Too many missed start time (> 100).",
    0,
    "missed",
  ],
  ["a short crontab", "MAILTO=ops\n15 3 * * * /usr/bin/rotate", 0, "rotate next runs"],
  [
    "a Terraform block",
    'resource "aws_ssm_maintenance_window" "w" {\n  name = "patch"\n  schedule = "rate(2 days)"\n  duration = 2\n  cutoff = 1\n}',
    0,
    "patch next opens",
  ],
] as const) {
  test(`${form} replaces the example, and answers after ${clicks} clicks`, async ({ app }) => {
    await app.open("#example=tour");
    await app.editor
      .locator(".cm-line")
      .nth(4)
      .click({ position: { x: 30, y: 8 } });
    await app.paste(snippet);
    await expect.poll(async () => (await app.text()).trim()).toBe(snippet.trim());
    await app.ready();
    await expect(app.results).not.toContainText("6 pods on 3 nodes");
    if (clicks) await app.results.locator("[data-act=correct]").click();
    await expect(app.results).toContainText(answer);
    await expect(app.region("problems")).not.toContainText(/\d errors?/);
  });
}

test("a broken paste over everything clears the old results", async ({ app }) => {
  await app.open("#example=tour");
  await app.control("fail").click();
  await expect(app.status).toContainText("Undo");
  await app.setText("kind: [");
  expect(await app.status.textContent()).not.toContain("Undo");
  await expect(app.results).toContainText("Nothing to simulate yet");
});

test("consecutive pastes stay apart, and a value still goes where the caret is", async ({ app, page }) => {
  await app.open();
  await app.setText(pod("one").trimEnd());
  for (const text of [pod("two").trimEnd(), "5 4 * * *", "6 4 * * *", cronJob("three").trimEnd()])
    await app.paste(text);
  await expect(app.region("placement")).toContainText("2 pods on 3 nodes");
  await expect(app.region("timeline").locator(".lanename")).toContainText(["5 4 * * *", "6 4 * * *", "three"]);
  await expect(app.region("problems")).not.toContainText("error");
  await app.setText("schedule: ");
  await app.paste("7 4 * * *");
  await page.keyboard.press("End");
  expect(await app.text()).toBe("schedule: 7 4 * * *");
  await app.setText("7 4 * * *\n# ");
  await app.paste("This job must finish before the morning backup starts.");
  expect(await app.text()).toBe("7 4 * * *\n# This job must finish before the morning backup starts.");
});
