// Finds what a person would see as broken in the page's front layer: clipped, overlapping and tiny things.

// Pixels that rounding may account for.
const SLACK = 1.5;
const LEAST = { target: 44, letters: 12, square: 18, stage: 100 };
// A longer word, such as a path or an unusual name, may be broken across lines.
const LONGEST_WORD = 22;
// Japanese and Chinese have no spaces, and a line may end after any sign.
const NO_SPACES = /\p{Script=Han}/u;
// Of a name that is cut short, this many letters must be left.
const LEAST_LETTERS = 4;

const LAYOUTS = ".row, .column, .grid, .panes, .places, .seats, header, .card, .page, .shade";

const box = (each) => each.getBoundingClientRect();
const nameOf = (each) =>
  `${each.localName}.${each.classList[0] ?? ""} "${(each.ariaLabel ?? each.textContent).slice(0, 40)}"`;
const isShown = (each) => each.checkVisibility() && !each.closest(".unseen");
const scrolls = (each) => getComputedStyle(each).overflowY === "auto";
const isInFlow = (each) => isShown(each) && getComputedStyle(each).position !== "absolute";

function sticksOut(inner, outer, mayBeTaller) {
  const across = Math.max(outer.left - inner.left, inner.right - outer.right);
  return Math.max(across, mayBeTaller ? 0 : Math.max(outer.top - inner.top, inner.bottom - outer.bottom)) > SLACK;
}

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  return Math.min(across, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top)) > SLACK;
}

function* layoutFaults(parent) {
  const children = [...parent.children].filter(isInFlow);
  const room = box(parent.closest(".card:is(.button)") ?? parent);
  for (const [index, child] of children.entries()) {
    // A list's scroll bar lies in the margin beside it.
    const { left, top, bottom, right } = box(child);
    const inner = {
      left,
      top,
      bottom,
      right: right + Math.min(0, Number.parseFloat(getComputedStyle(child).marginRight)),
    };
    if (sticksOut(inner, room, scrolls(parent))) yield `${nameOf(child)} sticks out of ${nameOf(parent)}`;
    for (const other of children.slice(index + 1)) {
      if (overlap(box(child), box(other))) yield `${nameOf(child)} overlaps ${nameOf(other)}`;
    }
  }
}

function* textFaults(node) {
  const holder = node.parentElement;
  if (!isShown(holder) || holder.closest(".figure, .pin") || !node.data.trim()) return;
  const style = getComputedStyle(holder);
  if (Number.parseFloat(style.fontSize) < LEAST.letters) yield `${nameOf(holder)} is in tiny letters`;
  const range = new Range();
  range.setStart(node, 0);
  if (style.textOverflow === "ellipsis") {
    range.setEnd(node, Math.min(LEAST_LETTERS, node.length));
    if (box(range).width > box(holder.closest(".name") ?? holder).width + SLACK)
      yield `${nameOf(holder)} is cut to nothing`;
    return;
  }
  const frame = box(holder.closest(".card, header, .page"));
  for (const { 0: word, index } of node.data.matchAll(/\p{L}+…?/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
    if (lines.size > 1 && word.length <= LONGEST_WORD && !word.endsWith("…") && !NO_SPACES.test(word))
      yield `"${word}" is broken in ${nameOf(holder)}`;
    if (sticksOut(box(range), frame, true)) yield `"${word}" sticks out of ${nameOf(holder)}`;
  }
  if (style.overflowY === "hidden" && holder.scrollHeight > holder.clientHeight + Number.parseFloat(style.fontSize) / 2)
    yield `${nameOf(holder)} is clipped`;
}

function* sizeFaults(layer) {
  const all = (selector) => [...layer.querySelectorAll(selector)].filter(isShown);
  const tooSmall = (selector, least) =>
    all(selector)
      .filter((each) => Math.min(box(each).width, box(each).height) < least - 0.5)
      .map((each) => `${nameOf(each)} is only ${Math.round(box(each).width)} by ${Math.round(box(each).height)}`);
  yield* tooSmall("button.card, label.card, a.card, input, .seat, .scroll", LEAST.target);
  yield* tooSmall(".seat .region", LEAST.square);
  yield* tooSmall(".stage", LEAST.stage);
  for (const each of all(".scroll, .dialog > .content")) {
    if (each.scrollWidth > each.clientWidth + SLACK) yield `${nameOf(each)} is too wide`;
    if (each.scrollHeight > each.clientHeight && each.clientHeight < LEAST.target) yield `${nameOf(each)} is a slit`;
  }
  for (const each of all(".prompt")) {
    if (each.scrollHeight > each.clientHeight + SLACK) yield `${nameOf(each)} is clipped`;
  }
  // A child does not look for more below: the lucky fish, which comes after the parts, or a kind word.
  for (const scroller of all(".stage .scroll, .dialog > .content")) {
    for (const each of scroller.querySelectorAll(".tile[data-command*=lucky-fish], .stage .row > .text")) {
      if (sticksOut(box(each), box(scroller))) yield `${nameOf(each)} is out of sight`;
    }
  }
}

export function faults() {
  const layer = document.getElementById("app").lastElementChild;
  const found = [...sizeFaults(layer)];
  for (const parent of [layer, ...layer.querySelectorAll(LAYOUTS)].filter(isShown)) found.push(...layoutFaults(parent));
  const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) found.push(...textFaults(texts.currentNode));
  return [...new Set(found)];
}
