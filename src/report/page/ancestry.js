// A class, its superclasses and their metaclasses, with the path that a send takes through them.

import { ancestryOf, classes, strings } from "./data.js";
import { el, svg } from "./dom.js";
import { goToClass } from "./navigation.js";

const [BOX_HEIGHT, CLASS_TOP, META_TOP, GAP, LETTER_WIDTH] = [28, 4, 64, 64, 7.3];
const [MAX_LETTERS, MAX_DRAWN] = [32, 64];

/**
 * @param {string} path
 * @param {string} classNames
 */
function arrow(path, classNames) {
  return svg("path", { d: path, class: `edge ${classNames}`, "marker-end": "url(#head)" });
}

/**
 * @param {number} index
 * @param {boolean} isMeta Whether the send is to the class rather than to an instance.
 */
export function drawAncestry(index, isMeta) {
  const ancestry = ancestryOf(index);
  const head = svg(
    "marker",
    { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" },
    svg("path", { d: "M0 0L8 4L0 8z" }),
  );
  const picture = svg(
    "svg",
    { height: META_TOP + BOX_HEIGHT + 4, role: "img", "aria-label": "Superclasses and metaclasses" },
    head,
  );
  let left = 2;
  for (const member of ancestry.slice(0, MAX_DRAWN)) {
    const whole = strings[classes[member].name];
    const name = whole.length > MAX_LETTERS ? `${whole.slice(0, MAX_LETTERS)}…` : whole;
    const width = (name.length + " (meta)".length) * LETTER_WIDTH + 20;
    const [middle, right, isRoot] = [left + width / 2, left + width, member === ancestry.at(-1)];
    for (const meta of [false, true]) {
      const top = meta ? META_TOP : CLASS_TOP;
      const searched = meta === isMeta || (isRoot && !meta) ? "searched" : "";
      const box = svg(
        "g",
        { class: `node ${searched}` },
        svg("rect", { x: left, y: top, width, height: BOX_HEIGHT, rx: 6 }),
        svg("text", { x: middle, y: top + 18 }, meta ? `${name} (meta)` : name),
      );
      box.addEventListener("click", () => goToClass(member));
      picture.append(box);
      if (isRoot) continue;
      const level = top + BOX_HEIGHT / 2;
      picture.append(
        arrow(`M${right} ${level}h${GAP - 1}`, meta === isMeta ? "searched" : ""),
        svg("text", { x: right + GAP / 2 - 2, y: level - 6, class: "note" }, "super"),
      );
    }
    picture.append(
      arrow(`M${middle} ${CLASS_TOP + BOX_HEIGHT}V${META_TOP - 1}`, "isa"),
      svg("text", { x: middle + 16, y: META_TOP - 13, class: "note" }, "isa"),
    );
    if (isRoot) {
      const rise = META_TOP - CLASS_TOP;
      picture.append(
        arrow(`M${right} ${META_TOP + BOX_HEIGHT / 2}c36 0 36 ${-rise} 1 ${-rise}`, isMeta ? "searched" : ""),
        svg("text", { x: right + 48, y: META_TOP - 13, class: "note" }, "super"),
      );
    }
    left = right + GAP;
  }
  picture.setAttribute("width", String(left + 8));
  return el("div", "ancestry", picture);
}
