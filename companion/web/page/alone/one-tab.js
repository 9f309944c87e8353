// Two tabs would each write their own picture of the library over the other's, so only the newest runs.
// It does not wait to be let in: on Android, the tab that installed the app is out of sight and frozen.

const [RUNNING, UNSAVED] = ["nessie-companion", "nessie-companion unsaved"];

/** @type {((value?: unknown) => void) | undefined} */
let letGo;

/** While this tab has something that is not stored, no other takes over. @param {boolean} unsaved */
export function holdOn(unsaved) {
  if (unsaved && !letGo) {
    const held = new Promise((done) => {
      letGo = done;
    });
    navigator.locks.request(UNSAVED, () => held);
  } else if (!unsaved) {
    letGo?.();
    letGo = undefined;
  }
}

/** @param {Record<"waiting" | "start" | "ousted", () => unknown>} on */
export async function becomeTheOnlyTab(on) {
  await navigator.locks.request(UNSAVED, { ifAvailable: true }, (lock) => lock ?? on.waiting());
  await navigator.locks.request(UNSAVED, () => {});
  const forEver = () => new Promise(() => on.start());
  await navigator.locks.request(RUNNING, { steal: true }, forEver).catch(on.ousted);
}
