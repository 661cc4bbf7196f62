import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { Crashed, Replaced, Unavailable } from "../../web/engine/engine.ts";
import { Scheduler } from "../../web/shell/scheduler.ts";

const idle = () => new Promise((resolve) => setImmediate(resolve));

/** Builds a scheduler whose fake engine logs each call. The response comes from `reply`, or is an empty page. */
function rig(reply = (_call) => undefined) {
  const [calls, states, painted] = [[], [], []];
  const subject = { input: { text: "a" }, view: {} };
  const answer = async (call) => {
    calls.push(call);
    try {
      return (await reply(call)) ?? (call === "cancel" ? {} : { page: {} });
    } catch (error) {
      session.lost = true;
      throw error;
    }
  };
  const session = {
    lost: true,
    loaded: undefined,
    holds: (input) => !session.lost && session.loaded === input,
    open: async () => void Object.assign(session, { lost: false, loaded: undefined }),
    call: ({ method }) => answer(method),
    load(input) {
      Object.assign(session, { lost: false, loaded: input });
      return answer(`load ${input.text.slice(0, 6)}`);
    },
    async close() {
      calls.push("close");
      session.lost = true;
    },
  };
  const scheduler = new Scheduler(session, subject);
  scheduler.observer = {
    paint: (_page, { input, answered }) => painted.push(answered ? input.text : "unfinished"),
    report: (state) => states.push(state),
    progress: () => undefined,
    complain: (message) => calls.push(message),
  };
  scheduler.setConnected(true);
  const type = (text) => {
    subject.input = { text };
    scheduler.inputChanged();
  };
  const task = (name, options = {}) => scheduler.enqueue({ run: () => void calls.push(name), ...options });
  return { scheduler, subject, calls, states, painted, type, task };
}

const working = { progress: { label: "Simulating", fraction: 0.5, partial: false } };

test.afterEach(() => mock.timers.reset());

test("quick work is one call, which also paints", async () => {
  const { calls, states, painted } = rig();
  await idle();
  expect([calls, painted, states]).toEqual([["load a"], ["a"], ["working", "ready"]]);
});

test("if the input changes several times during a call, only the last version is loaded", async () => {
  const first = {};
  first.promise = new Promise((resolve) => Object.assign(first, { resolve }));
  const { calls, type } = rig((call) => (call === "load a" ? first.promise : undefined));
  await idle();
  for (const text of ["ab", "abc"]) type(text);
  first.resolve();
  await idle();
  expect(calls).toEqual(["load a", "load abc"]);
});

test("a long input waits for a pause in the typing", async () => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { calls, type } = rig();
  await idle();
  for (const letter of "xy") {
    type(letter.repeat(70_000));
    mock.timers.tick(100);
    await idle();
  }
  expect(calls).toEqual(["load a"]);
  mock.timers.tick(50);
  await idle();
  expect(calls).toEqual(["load a", "load yyyyyy"]);
});

test("a task runs with the current input loaded, unless the task is standalone", async () => {
  const { calls, type, task } = rig();
  await idle();
  type("b");
  task("alone", { standalone: true });
  task("bound");
  await idle();
  expect(calls).toEqual(["load a", "alone", "load b", "bound"]);
});

test("when consecutive tasks share a key, only the first and the last are run", async () => {
  const { calls, task } = rig();
  for (const name of "123") task(name, { key: "scrub" });
  await idle();
  expect(calls).toEqual(["load a", "1", "3"]);
});

test("long work is done in steps, and queries are answered between them", async () => {
  let steps = 0;
  const { scheduler, calls, painted } = rig((call) => {
    if (call === "step" && ++steps === 1) void scheduler.ask({ method: "hover" });
    return call !== "render" && call !== "hover" && steps < 3 ? working : undefined;
  });
  await idle();
  expect(calls.filter((call) => call !== "render")).toEqual(["load a", "step", "hover", "step", "step"]);
  expect(painted.at(-1)).toBe("a");
});

test("Cancel stops the steps, and Resume begins again", async () => {
  let slow = true;
  const { scheduler, calls, states } = rig((call) => {
    if (call === "step") scheduler.cancel();
    return slow && call !== "render" ? working : undefined;
  });
  await idle();
  expect([calls, states.at(-1)]).toEqual([["load a", "step", "cancel", "render"], "canceled"]);
  slow = false;
  scheduler.resume();
  await idle();
  expect([calls.at(-1), states.at(-1)]).toEqual(["load a", "ready"]);
});

test("an input that crashes twice is abandoned, along with its queries, until the next edit", async () => {
  const { scheduler, calls, states, type, task } = rig((call) => {
    if (call === "load a") throw new Crashed("out of memory");
  });
  expect(await scheduler.ask({ method: "hover" })).toEqual({});
  await idle();
  expect([calls, states.at(-1)]).toEqual([["load a", "load a"], "crashed"]);
  task("example", { standalone: true });
  await idle();
  expect(calls.at(-1)).toBe("example");
  type("b");
  await idle();
  expect([calls.at(-1), states.at(-1)]).toEqual(["load b", "ready"]);
});

test("a worker that another element crashed doesn't count as a crash of this element", async () => {
  let losses = 3;
  const { calls, states } = rig(() => {
    if (losses-- > 0) throw new Replaced();
  });
  await idle();
  expect([calls.length, states]).toEqual([4, ["working", "ready"]]);
});

test("with no engine, tasks wait for Retry", async () => {
  let online = false;
  const { scheduler, calls, states, task } = rig(() => {
    if (!online) throw new Unavailable("503");
  });
  task("click");
  await idle();
  expect([calls, states.at(-1)]).toEqual([["load a"], "unavailable"]);
  online = true;
  scheduler.resume();
  await idle();
  expect(calls).toEqual(["load a", "load a", "click"]);
});

test("a task that fails is reported, and the next one runs", async () => {
  const { scheduler, calls, task } = rig();
  scheduler.enqueue({ run: () => Promise.reject(new Error("no such thing")) });
  task("next");
  await idle();
  expect(calls.slice(0, 3)).toEqual(["load a", "The action failed: no such thing. Your YAML is safe.", "next"]);
});

test("an element that leaves the page gives up its session, and gets it back", async () => {
  const { scheduler, calls } = rig();
  await idle();
  scheduler.setConnected(false);
  await idle();
  scheduler.setConnected(true);
  scheduler.render();
  await idle();
  expect(calls).toEqual(["load a", "close", "load a"]);
});
