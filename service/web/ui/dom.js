// Building elements. A string only ever becomes a text node, so no name or remark can become markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * h("button.primary", { onclick }, "Deal"). Attributes are optional; false and null children are skipped.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {(Content | Attributes)[]} content
 */
export function h(selector, ...content) {
  const element = build((tag) => document.createElement(tag), selector, content);
  return /** @type {ElementOf<Selector, HTMLElementTagNameMap>} */ (element);
}

/** @type {(selector: string, ...content: (Content | Attributes)[]) => SVGElement} */
export function svg(selector, ...content) {
  return /** @type {SVGElement} */ (build((tag) => document.createElementNS(SVG, tag), selector, content));
}

/** @param {string} id of an element in index.html */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text for screen readers alone */
export const unseen = (text) => h("span.unseen", text);

/** @type {(within: Element, selector: string) => HTMLElement | null} */
export const find = (within, selector) => within.querySelector(selector);

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills `element` with `draw()`, but only when `inputs` have changed, so that typing and animations survive
 * other news. Focus returns to the child with the same data-focus.
 * @type {(element: Element, inputs: unknown, draw: () => Content) => void}
 */
export function redraw(element, inputs, draw) {
  const wanted = JSON.stringify([inputs]);
  if (wanted === drawn.get(element)) return;
  drawn.set(element, wanted);
  const focus =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
  fill(element, draw());
  if (focus) find(element, `[data-focus="${CSS.escape(focus)}"]`)?.focus({ preventScroll: true });
}

/** @type {(element: Element, ...content: Content[]) => void} */
export const fill = (element, ...content) => element.replaceChildren(...present(content));

/** @type {(create: (tag: string) => HTMLElement | SVGElement, selector: string, content: unknown[]) => Element} */
function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? Object(content.shift()) : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, /** @type {Content} */ (content));
  return element;
}

/** @type {(content: Content) => (Node | string)[]} */
function present(content) {
  if (Array.isArray(content)) return content.flatMap(present);
  if (content === false || content == null) return [];
  return [content instanceof Node ? content : String(content)];
}
