// The playground's element. A handler only changes the desk; whatever the event, the whole
// figure is then described afresh, and elements.js changes what differs.

import { addressWriter, ownsAddress, readAddress } from "./address.js";
import { classesView } from "./classes-view.js";
import { Desk } from "./desk.js";
import { box, show } from "./elements.js";
import { rowsView } from "./rows-view.js";
import { sheet, toolbar } from "./toolbar.js";

/** @param {HTMLElement} host */
function start(host) {
  const desk = new Desk(JSON.parse(host.dataset.scene ?? ""));
  const linked = ownsAddress(host);
  const writeAddress = linked ? addressWriter(desk) : null;

  const measurer = new ResizeObserver((entries) => {
    for (const {
      target,
      contentRect: { width, height },
    } of entries) {
      if (width && height) desk.sizes.set(target.getAttribute("data-plot") ?? "", [width, height]);
    }
    draw();
  });
  /** @type {Element[]} */
  let measured = [];

  function draw() {
    const { scene } = desk;
    const view = scene.view === "classes" ? classesView(scene, desk) : rowsView(scene, desk);
    show(host, [
      box(`dp-layout dp-${scene.view}-view`, toolbar(desk, host, linked), ...view, sheet(desk)),
    ]);
    const plots = [...host.querySelectorAll("[data-plot]")];
    if (plots.length !== measured.length || plots.some((plot, k) => plot !== measured[k])) {
      measured = plots;
      measurer.disconnect();
      requestAnimationFrame(() => measured.forEach((plot) => measurer.observe(plot)));
    }
  }
  function respond() {
    draw();
    writeAddress?.();
  }
  function follow() {
    if (!readAddress(desk)) return;
    draw();
    host.scrollIntoView({ block: "start", behavior: "instant" });
  }

  for (const type of ["click", "input", "change", "keydown", "pointerdown", "pointerup"]) {
    host.addEventListener(type, respond);
  }
  host.addEventListener("pointermove", (event) => event.buttons && respond());
  keepEvents(host);
  draw();
  if (linked) {
    follow();
    addEventListener("hashchange", follow);
    // Typesetting and the browser's own jump to a heading both move the page while it loads.
    addEventListener("load", () => requestAnimationFrame(follow));
  }
}

/** Keep the keys and drags that the playground uses from the page or the slides around it.
 * @param {HTMLElement} host */
function keepEvents(host) {
  // JupyterLab takes the keys from any focused element that does not itself bear this mark.
  host.addEventListener("focusin", ({ target }) => {
    /** @type {Element} */ (target).setAttribute("data-lm-suppress-shortcuts", "true");
  });
  host.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const slider = target.matches("[type=range]");
    if (event.key === "PageDown" || event.key === "PageUp" || (event.key === " " && slider)) {
      // A presenter's remote turns the slide, which it will not do while a field has the focus.
      target.blur();
      if (slider) event.preventDefault();
    } else if (
      event.defaultPrevented ||
      event.key.startsWith("Arrow") ||
      target.matches("button, select")
    ) {
      event.stopPropagation();
    }
  });
  host.addEventListener(
    "touchstart",
    (event) => host.querySelector(".dp-held") && event.preventDefault(),
    { passive: false },
  );
}

if (!customElements.get("discnotes-playground")) {
  customElements.define(
    "discnotes-playground",
    class extends HTMLElement {
      started = false;

      connectedCallback() {
        if (!this.started) start(this); // JupyterLab takes cells out of the page and puts them back
        this.started = true;
      }
    },
  );
}
