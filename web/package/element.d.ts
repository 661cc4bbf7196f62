/** Sent with each `kubewhen-answers` event. */
export interface AnswersDetail {
  /** The YAML that the results are for. */
  text: string;
  /** The number of errors in the YAML. */
  errors: number;
  /** The open lesson's id if its goals are met. Otherwise it is empty. */
  solved: string;
  /** The size of the engine's memory, which all elements of a page share. */
  memoryBytes: number;
}

/** The `<kube-when>` element. */
export interface KubeWhenElement extends HTMLElement {
  /** The manifests in the editor. Setting it also sets what Reset returns to. */
  text: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "kube-when": KubeWhenElement;
  }
  interface GlobalEventHandlersEventMap {
    "kubewhen-answers": CustomEvent<AnswersDetail>;
  }
}
