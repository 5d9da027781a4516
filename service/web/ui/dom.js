// Building elements. A string only ever becomes a text node, so no name or remark can become markup.

const SVG = "http://www.w3.org/2000/svg";

/** h("button.primary", { onclick }, "Deal"). Attributes are optional; false and null children are skipped. */
export const h = (selector, ...content) => build((tag) => document.createElement(tag), selector, content);
export const svg = (selector, ...content) =>
  build((tag) => document.createElementNS(SVG, tag), selector, content);

/** A template of text and elements: words`${name} won.` */
export function words(texts, ...values) {
  return h(
    "span",
    texts.map((text, index) => [text, values[index]]),
  );
}

/** Text for screen readers alone. */
export const unseen = (text) => h("span.unseen", text);

/**
 * Returns a function that fills `element` with `draw(...inputs)`, but only when the inputs have changed,
 * so that typing and animations survive other news. Focus returns to the child with the same data-focus.
 */
export function redrawing(element, draw) {
  let drawn;
  return (...inputs) => {
    const wanted = JSON.stringify(inputs);
    if (wanted === drawn) return;
    drawn = wanted;
    const focus = element.contains(document.activeElement) && document.activeElement.dataset.focus;
    element.replaceChildren(...present([draw(...inputs)]));
    if (focus) element.querySelector(`[data-focus="${focus}"]`)?.focus({ preventScroll: true });
  };
}

function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...present(content));
  return element;
}

function setAttribute(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "style") Object.entries(value).forEach((entry) => element.style.setProperty(...entry));
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
}

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);
