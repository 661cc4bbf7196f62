import type { Control } from "./contract.ts";

/** Reports each use of a control that carries data-act. */
export function watchControls(frame: HTMLElement, use: (control: Control) => void): void {
  let gesture: number | undefined;
  const begin = (event: Event): void => {
    if (!(event instanceof KeyboardEvent && event.repeat)) gesture = Date.now();
  };
  for (const type of ["pointerdown", "keydown"]) frame.addEventListener(type, begin);
  // A screen reader changes a slider without a pointer or a key, so a gesture must not outlast its key.
  frame.addEventListener("keyup", () => {
    gesture = undefined;
  });

  const listen = (event: Event): void => {
    const target = event.target as Element;
    const control = target.closest<HTMLElement>("[data-act]");
    if (!control || event.type !== eventFor(control)) return;
    if (control.matches("details") && target.closest("summary")?.parentNode !== control) return;
    // A plain link inside a control, such as a table's row, stays a link.
    if (!control.matches("a") && control.contains(target.closest("a[href]"))) return;
    if (event.type === "click") event.preventDefault();
    use({
      action: control.dataset.act ?? "",
      argument: control.dataset.arg,
      value: event instanceof SubmitEvent ? fieldsOf(event) : currentValue(control),
      continuous: event.type === "input",
      gesture: event.type === "input" ? gesture : undefined,
      repeat: event instanceof MouseEvent && event.detail > 1,
    });
  };
  for (const type of ["click", "change", "input", "submit"]) frame.addEventListener(type, listen);

  frame.addEventListener("submit", (event) => event.preventDefault());
  // Shapes and rows that act as buttons respond to Enter and Space, as buttons do.
  frame.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (
      (event.key === "Enter" || event.key === " ") &&
      target.matches("[data-act]:not(a,button,input,select,textarea)")
    ) {
      event.preventDefault();
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  });
}

function eventFor(control: Element): string {
  if (control.matches("form")) return "submit";
  if (control.matches("input[type=search],input[type=range]")) return "input";
  return control.matches("input,select,textarea") ? "change" : "click";
}

function fieldsOf({ target, submitter }: SubmitEvent): string {
  return JSON.stringify(Object.fromEntries(new FormData(target as HTMLFormElement, submitter)));
}

function currentValue(control: Element): string | undefined {
  const input = control as HTMLInputElement;
  if (input.type === "checkbox") return input.checked ? input.value : "";
  return control.matches("input,select,textarea,button") ? input.value : undefined;
}
