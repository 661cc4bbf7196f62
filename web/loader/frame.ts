/** Builds an element. Strings become text, never markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Builds a button that the shell handles itself, without the engine. */
export function button(label: string, click: () => void, style = "button"): HTMLButtonElement {
  const element = make("button", { type: "button", class: style }, label);
  element.onclick = click;
  return element;
}

/** Returns the shadow root that `kubewhen render` prerendered, if there is one. */
export function drawnRoot(element: HTMLElement): ShadowRoot | null {
  // The browser attaches the template only on a full page load. After client-side navigation it is still a child.
  const template = element.querySelector<HTMLTemplateElement>(":scope > template[shadowrootmode]");
  if (template && !element.shadowRoot) {
    const drawn = [...template.content.childNodes, ...template.childNodes];
    element.attachShadow({ mode: "open" }).append(...drawn.map((node) => node.cloneNode(true)));
  }
  return element.shadowRoot;
}

/** Builds the same frame as `kubewhen render`, with the YAML but no results. */
export function emptyRoot(element: HTMLElement, styles: string, text: string): ShadowRoot {
  const region = (name: string): HTMLElement => make("div", { "data-region": name });
  const editor = make("div", { class: "editor" }, make("pre", { class: "listing" }, text));
  const heading = element.hasAttribute("app") ? make("div", { class: "document" }) : "";
  const root = element.attachShadow({ mode: "open" });
  root.append(
    make("link", { rel: "stylesheet", href: styles }),
    make(
      "div",
      { class: "frame" },
      make("header", { class: "bar", "data-region": "bar" }),
      make(
        "div",
        { class: "work" },
        region("lesson"),
        make("div", { class: "source" }, heading, region("files"), editor, region("problems")),
        make("div", { class: "answers", "data-region": "answers" }),
      ),
      region("dialog"),
      make("div", { class: "status", role: "status" }),
    ),
  );
  return root;
}
