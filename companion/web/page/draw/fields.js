// A view's text lags behind the keyboard, and must not overwrite what was typed since.

/** What each field has sent and not yet seen again. @type {WeakMap<HTMLInputElement, string[]>} */
const unanswered = new WeakMap();

/** @param {HTMLInputElement} field */
export function noteTyping(field) {
  unanswered.set(field, [...(unanswered.get(field) ?? []), field.value]);
}

/** The text that each field's view had last. @type {WeakMap<HTMLInputElement, string>} */
const lastSeen = new WeakMap();

/** @param {Element} root */
export function followFields(root) {
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input[data-value]"))) {
    const value = field.dataset.value ?? "";
    if (lastSeen.get(field) === value) continue;
    lastSeen.set(field, value);
    const sent = unanswered.get(field) ?? [];
    const echoed = sent.findIndex((typed) => typed.trim() === value.trim());
    unanswered.set(field, echoed < 0 ? [] : sent.slice(echoed + 1));
    if (echoed < 0) field.value = value;
  }
}
