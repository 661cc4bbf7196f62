import { inflateSync } from "node:zlib";
import { cronJob, pod, secret, start } from "../browser/samples.ts";
import { expect, test } from "./driver.ts";

const details = "[data-region=details]";

async function shareLink(webkit) {
  await webkit.click('[data-act="shell:share"]');
  await webkit.find("dialog[open] textarea");
  return webkit.run((root) => root.querySelector("dialog textarea").value);
}

function drop(webkit, name, content) {
  const dispatch = (root, name, content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    root
      .querySelector(".frame")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  return webkit.run(dispatch, name, content);
}

test("the first screen has its results in the theme's colors, and Play moves the pods", async ({ webkit, site }) => {
  await webkit.open(site);
  expect(await webkit.run(() => navigator.userAgent)).toMatch(/^(?!.*Chrome).*AppleWebKit/);
  expect(await webkit.run((root) => root.querySelector(".unsupported"))).toBeNull();
  for (const id of ["timeline", "firings", "placement", "evictions"]) {
    expect(await webkit.run((root, id) => root.getElementById(id).offsetHeight, id), id).toBeGreaterThan(100);
  }
  const fills = await webkit.run((root) =>
    [...root.querySelectorAll("#timeline rect")].map((shape) => getComputedStyle(shape).fill),
  );
  expect(fills.length).toBeGreaterThan(3);
  expect(fills).not.toContain("rgb(0, 0, 0)");
  await webkit.run((root) => {
    const speed = root.querySelector('[aria-label="Playback speed"]');
    speed.value = "300";
    speed.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await webkit.click('[data-act="shell:play"]');
  await webkit.find("#node-0 .pod", "Terminating");
});

test("typing changes the results, and the YAML survives a reload and a link", async ({ webkit, site }) => {
  await webkit.open(site);
  await webkit.typeOver("30 4 1 1 1");
  await webkit.find(details, "January");
  await webkit.open(site);
  expect(await webkit.text()).toBe("30 4 1 1 1");
  const link = await shareLink(webkit);
  await webkit.run(() => localStorage.clear());
  await webkit.open(link);
  expect(await webkit.text()).toBe("30 4 1 1 1");
});

test("a Pending pod is fixed, and the fix is undone", async ({ webkit, site }) => {
  await webkit.open(`${site}#example=why-pending`);
  const before = await webkit.text();
  await webkit.click(`${details} button`, "What would fix it?");
  await webkit.click(".fix button");
  await webkit.find(details, "search is scheduled on");
  await webkit.click('[data-act="shell:undo"]');
  await expect.poll(() => webkit.text()).toBe(before);
});

test("a dropped file is listed and reviewed", async ({ webkit, site }) => {
  await webkit.open(site);
  const pods = Array.from({ length: 20 }, (_, i) => pod(`web-${i}`));
  await drop(webkit, "pods.yaml", pods.join("---\n") + "# padding\n".repeat(30_000));
  await webkit.find("[data-region=files] .objects li", "web-19");
  await webkit.find("#review", "20 workloads");
});

test("a Secret is neither saved nor linked", async ({ webkit, site }) => {
  await webkit.open(site);
  await drop(webkit, "app.yaml", `${pod("web")}---\n${secret}`);
  await webkit.find(".document", "Not saved, because it contains a Secret");
  const packed = (await shareLink(webkit)).replace(/.*#v1=/, "");
  const shared = inflateSync(Buffer.from(packed, "base64url")).toString();
  expect(shared).toContain("name: web");
  expect(shared + (await webkit.run(() => JSON.stringify(localStorage)))).not.toContain("password");
});

test("a lesson is predicted and solved", async ({ webkit, site }) => {
  await webkit.open(`${site}#lesson=five-minutes-forty`);
  await webkit.click(".choices button");
  await webkit.click('[data-act="solution"]');
  await webkit.click('[data-act="shell:solution"]');
  await webkit.find("button", "Next: ");
});

test("a widget shows results on another site's page", async ({ webkit, host }) => {
  const element = `<kube-when start="${start}" panels="firings"><pre>${cronJob("backup")}</pre></kube-when>`;
  await webkit.open(
    host.put("page.html", `<!doctype html><script defer src="/tools/kubewhen/kubewhen.js"></script>${element}`),
  );
  await webkit.find(details, "backup next runs on");
});
