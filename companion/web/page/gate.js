// Starts the page, or says that the browser is too old. A plain script in old syntax, so that any browser runs it.
// The styles set the limit: these came with Safari 16.4, Chrome 111 and Firefox 113.

(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const isNewEnough =
    window.CSS &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("width", "1cqw") &&
    matchMedia("(width > 0px)").matches;
  if (isNewEnough) {
    document.head.appendChild(
      Object.assign(document.createElement("script"), { type: "module", src: script.dataset.start }),
    );
    return;
  }
  const [words, place] = ["words", "curtain-words"].map((id) => /** @type {Element} */ (document.getElementById(id)));
  const catalogs = JSON.parse(String(words.textContent));
  place.textContent = (catalogs[navigator.language.split("-")[0]] || catalogs.en)["too-old"];
})();
