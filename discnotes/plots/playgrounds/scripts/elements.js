// Describe elements as plain objects, and bring the page into line with a description. Elements
// are changed in place, so that focus and a drag outlive a redrawing. Text is only ever text.

/** @typedef {{tag: string, attributes: Record<string, any>, children: Child[]}} Description */
/** @typedef {Description | string | false} Child false leaves a place empty */

/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();

/** @type {(tag: string, attributes?: Record<string, any>, ...children: Child[]) => Description} */
export const element = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @type {(name: string, ...children: Child[]) => Description} */
export const box = (name, ...children) => element("div", { class: name }, ...children);

/** @type {(parent: Element, children: Child[]) => void} */
export function show(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((child, k) => {
    const old = parent.childNodes[k];
    const node =
      typeof child === "object" ? asElement(parent, old, child) : asText(old, child || "");
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof child === "object") update(/** @type {Element} */ (node), child);
  });
}

/** @type {(old: Node | undefined, text: string) => Node} */
function asText(old, text) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/** @type {(parent: Element, old: Node | undefined, description: Description) => Node} */
function asElement(parent, old, { tag }) {
  if (old && described.get(old)?.tag === tag) return old;
  const drawn = tag === "svg" || parent instanceof SVGElement;
  return drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

/** @type {(node: Element, description: Description) => void} */
function update(node, description) {
  const before = described.get(node)?.attributes ?? {};
  described.set(node, description);
  show(node, description.children);
  for (const name of Object.keys({ ...before, ...description.attributes })) {
    const value = description.attributes[name];
    if (value === before[name]) continue;
    if (name.startsWith("on") || name === "value") Object.assign(node, { [name]: value ?? null });
    else if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}
