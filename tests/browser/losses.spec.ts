// Each test covers an ordinary action that could lose the user's YAML.
import { type App, expect, sabotage, test, Widget } from "./fixture.ts";
import { cronJob, dump, file, fragment, pod, secret, start, teachersLesson } from "./samples.ts";

const mine = cronJob("mine");

function comments(kibibytes: number, word: string): string {
  return `# ${word.padEnd(1021, ".")}\n`.repeat(kibibytes);
}

async function expectReachable(app: App, words: string, text: string): Promise<void> {
  await app.openDocument(words);
  expect(await app.text()).toBe(text);
}

async function solveClockChanges(app: App): Promise<string> {
  await app.control("set", "guess=0").click();
  await app.ready();
  await app.setText((await app.text()).replace(/schedule: ".*"/, 'schedule: "15 3 * * *"'));
  await expect(app.region("lesson").locator(".solved")).toBeVisible();
  return app.text();
}

test.describe("with a draft", () => {
  test.beforeEach(async ({ app }) => (await app.open()).setText(mine));

  test("choosing an example", async ({ app }) => {
    await app.control("example").press("ArrowDown");
    await expect.poll(() => app.text()).not.toBe(mine);
    const example = await app.text();
    await app.reload();
    expect(await app.text()).toBe(example);
    await expectReachable(app, "mine", mine);
  });

  test("using a control on a shared document", async ({ app }) => {
    await app.open(fragment({ text: pod("theirs"), start }));
    await app.control("fail").click();
    await expect.poll(() => app.text()).toContain("fail:");
    await app.reload();
    expect(await app.text()).toContain("fail:");
    await expectReachable(app, "mine", mine);
  });

  test("editing in two tabs", async ({ app }) => {
    const other = await app.secondTab();
    await other.setText(cronJob("second"));
    await app.reload();
    expect(await app.text()).toBe(mine);
    await app.append("# first");
    await other.append("# too");
    expect(await (await app.reload()).text()).toBe(`${mine}# first`);
    expect(await (await other.reload()).text()).toBe(`${cronJob("second")}# too`);
    expect(await app.savedTexts()).toHaveLength(2);
  });

  test("growing it past the size of an attachment", async ({ app }) => {
    await app.editor.press("ControlOrMeta+End");
    for (const word of ["one", "two"]) await app.paste(comments(150, word));
    await app.reload();
    await app.append("#");
    await app.reload();
    expect(await app.text()).toBe(`${mine}${comments(150, "one")}${comments(150, "two")}#`);
  });

  test("pasting an attachment over it", async ({ app }) => {
    await app.setText(comments(300, "large"));
    await expect(app.heading).toContainText("Attached files are not saved");
    await app.append("#");
    await app.reload();
    await expectReachable(app, "mine", mine);
  });

  test("saving a stripped copy inside a lesson", async ({ app }) => {
    await app.open("#lesson=clock-changes");
    await app.editor.press("ControlOrMeta+End");
    await app.paste(`---\n${secret}`);
    await app.control("shell:save-draft").click();
    await expect(app.status).toContainText("Saved");
    await app.open();
    expect(await app.text()).toBe(mine);
    await expect(await app.documents()).toContainText(["mine", "(stripped)"]);
  });
});

test("typing during a long simulation, after Cancel, and after a crash", async ({ app, page }) => {
  const slowly = "for (const end = Date.now() + 200; Date.now() < end; );";
  await sabotage(
    page,
    "true",
    `if (/"step"/.test(request)) ${slowly} if (/poison/.test(request)) kubewhenCall = () => {}`,
  );
  await app.open();
  await app.paste(dump(3000));
  const cancel = app.status.getByRole("button", { name: "Cancel" });
  await expect(cancel).toBeVisible();
  await app.editor.pressSequentially("# during");
  expect(await app.savedTexts()).toEqual(["# during"]);
  await cancel.click();
  await expect(app.frame).toHaveAttribute("data-state", "canceled");
  await app.editor.pressSequentially(" after");
  expect(await app.savedTexts()).toEqual(["# during after"]);
  await app.editor.pressSequentially(" poison");
  await expect(app.status).toContainText("your YAML is safe");
  await app.editor.pressSequentially(" still");
  await page.reload();
  await expect(app.frame).toHaveAttribute("data-state", "crashed");
  expect(await app.text()).toBe("# during after poison still");

  await app.control("example").selectOption("tour");
  await app.ready();
  await expectReachable(app, "during", "# during after poison still");
});

test("reopening a solved lesson, which keeps its state", async ({ app }) => {
  const solved = await solveClockChanges(await app.open("#lesson=clock-changes"));
  await app.reload();
  await expect(app.region("lesson").locator("h2 .tick.met")).toBeVisible();
  await expect(app.region("lesson")).toContainText(/Your answer:|Correct:/);
  await expect(app.results).not.toContainText("Predict first");
  await app.control("set", "dialog=lessons").click();
  await app.control("lesson", "clock-changes").click();
  await expect(app.dialog).toHaveCount(0);
  expect(await (await app.reload()).text()).toBe(solved);
});

test("loading a corrected lesson file while it is open", async ({ app, page }) => {
  const load = async (replicas: number) => {
    await app.control("set", "dialog=lessons").click();
    const text = teachersLesson.replace("## Start\n\n```yaml\n", `$&# version ${replicas}\n`);
    await app.choose("shell:lesson-file", file("course.md", text));
  };
  await app.open();
  await load(1);
  await app.control("lesson", "our-own").click();
  await expect.poll(() => app.text()).toContain("# version 1");
  await load(2);
  await expect.poll(() => app.text()).toContain("# version 2");
  await expect(app.dialog).toHaveCount(0);
  await app.append("# my work");
  await load(3);
  await expect(app.status).toContainText("starting YAML has changed");
  await page.keyboard.press("Escape");
  await app.append(" and more");
  await app.reload();
  expect(await app.text()).toMatch(/^# version 2.*# my work and more$/s);
});

test("asking for the solution, which does not complete the lesson", async ({ app }) => {
  await app.open("#lesson=clock-changes");
  await app.control("set", "guess=0").click();
  await app.append("# my attempt");
  await app.control("solution").click();
  await expect(app.dialog).toContainText("your attempt is kept");
  await app.control("shell:solution").click();
  await expect(app.region("lesson").locator(".solved")).toBeVisible();
  expect(await app.text()).not.toContain("# my attempt");
  await app.append("# even if edited");
  await app.reload();
  await app.region("lesson").getByRole("button", { name: "Back to my attempt" }).click();
  await expect.poll(() => app.text()).toContain("# my attempt");
  await app.control("set", "dialog=lessons").click();
  await expect(app.dialog).toContainText(/You have completed 0 of \d+ lessons/);
});

test("changing the theme in a frame's fragment", async ({ page, host }) => {
  const address = `/tools/kubewhen/embed.html${fragment({ text: mine, start })}`;
  await page.goto(host.put("page.html", `<!doctype html><iframe src="${address}" width="900" height="600"></iframe>`));
  const widget = await new Widget(page, page.frameLocator("iframe").locator("kube-when")).ready();
  await widget.append("# edited");
  await page.locator("iframe").evaluate((frame, src) => frame.setAttribute("src", src), `${address}&theme=dark`);
  await expect(widget.frame).toHaveAttribute("data-theme", "dark");
  await widget.ready();
  expect(await widget.text()).toBe(`${mine}# edited`);
});

test("resetting a lesson", async ({ app }) => {
  const solved = await solveClockChanges(await app.open("#lesson=clock-changes"));
  await app.control("restart").click();
  await expect(app.status).toContainText("Your previous attempt is in Documents");
  const fresh = await app.text();
  await app.open("#lesson=clock-changes");
  expect(await app.text()).toBe(fresh);
  await expectReachable(app, "15 3", solved);
});

test("going back and forward between two edited documents", async ({ app, page }) => {
  await (await app.open()).setText(mine);
  await page.goto(`${app.site}#example=tour`);
  await expect(app.heading).toContainText("Example");
  await app.append("# toured");
  await page.goBack();
  await expect.poll(() => app.text()).toBe(mine);
  await page.goForward();
  await expect.poll(() => app.text()).toContain("# toured");
});
