import { make } from "../../loader/frame.ts";
import { atRisk, type Doc, type Unsaved } from "./document.ts";
import { originOf, titleOf, whyUnsaved } from "./labels.ts";

/** A button that lets the user keep an unsaved document. */
export interface Remedy {
  label: string;
  action: string;
}

/** The line above the editor, which shows the document's title and whether it is saved. */
export class Heading {
  private shown = "";

  constructor(
    private readonly element: Element,
    private readonly remedies: (unsaved: Unsaved) => Remedy[],
  ) {}

  show(doc: Doc): void {
    const [title, origin, unsaved] = [titleOf(doc), originOf(doc), atRisk(doc) ? doc.unsaved : undefined];
    const saved = doc.unsaved ? "Only a copy is saved" : doc.stored === undefined ? "" : "Saved";
    const remedies = unsaved ? this.remedies(unsaved) : [];
    const saving = unsaved ? whyUnsaved(unsaved, doc) : saved;
    const summary = JSON.stringify([title, origin, saving, remedies]);
    if (summary === this.shown) return;
    this.shown = summary;
    this.element.toggleAttribute("data-unsaved", !!unsaved);
    this.element.replaceChildren(
      make("strong", { title }, title),
      origin ? make("span", { class: "badge quiet" }, origin) : "",
      make("span", { class: "saving", role: "status" }, saving),
      ...remedies.map(({ label, action }) =>
        make("button", { type: "button", class: "link", "data-act": action }, label),
      ),
    );
  }
}
