// Draws the game and the choice of players. Names only ever go in as text.

const PARTS = [1, 2, 3, 4, 5, 6];
const DETECTOR_WORDS = { watching: "Watching", "hand-in-view": "Hand in view", paused: "Paused" };

export const byId = (id) => document.getElementById(id);

// Shows an element with these words, or hides it if there are none.
export function say(id, text) {
  byId(id).hidden = !text;
  if (byId(id).textContent !== (text ?? "")) byId(id).textContent = text ?? "";
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Rebuilding only on a change keeps a button from vanishing under a finger.
const drawn = new Map();
function changed(name, ...values) {
  const before = drawn.get(name);
  drawn.set(name, JSON.stringify(values));
  return before !== drawn.get(name);
}

function diver(color, element = make("span", { className: "diver" })) {
  Object.assign(element.dataset, { color, initial: [...color][0].toUpperCase() });
  element.style.setProperty("--paint", CSS.supports("color", color) ? color : "");
  return element;
}

function labelPicture(game, label, alt) {
  if (!game.pictures.includes(label)) return null;
  return make("img", { src: `label/${encodeURIComponent(label)}?${game.edition}`, alt });
}

function piece(game, player, number) {
  if (!player.parts.includes(`part-${number}`)) return make("span", {}, number);
  const element = labelPicture(game, `part-${number}`, `Part ${number}`) ?? make("span", {}, number);
  element.className = "found";
  return element;
}

function playerCard(game, player) {
  const name = make("span", { className: "name", dir: "auto" }, player.name);
  return make(
    "div",
    { className: `card player ${player.color === game.player ? "due" : ""}` },
    make("div", { className: "row" }, diver(player.color), name, make("span", {}, `${player.parts.length}/6`)),
    make("div", { className: "tile" }, ...PARTS.map((number) => piece(game, player, number))),
  );
}

// Buttons that are switched on and off. `onChange` gets the chosen values, in the order of tapping.
function toggles(buttons, onChange) {
  let chosen = [];
  for (const button of buttons) {
    button.onclick = () => {
      const wasOn = chosen.includes(button.value);
      chosen = wasOn ? chosen.filter((value) => value !== button.value) : [...chosen, button.value];
      button.setAttribute("aria-pressed", !wasOn);
      onChange(chosen);
    };
  }
  onChange(chosen);
}

function drawQuestion(game, act) {
  const { number, text, pictured, several, choices } = game.question;
  byId("question-text").textContent = text;
  byId("token").hidden = !pictured;
  if (pictured) byId("token").src = `question/${number}?${game.moment}`;
  const buttons = choices.map(({ label, words }) =>
    make("button", { value: label, onclick: () => act("answer", [label]) }, labelPicture(game, label, "") ?? "", words),
  );
  byId("choices").replaceChildren(...buttons);
  toggles(several ? buttons : [], (labels) => {
    byId("answer").textContent = labels.length ? "That is all" : "None of these";
    byId("answer").onclick = () => act("answer", labels);
  });
}

export function drawGame(game, act) {
  byId("game").hidden = !game;
  if (!game) return;
  diver(game.player, byId("turn-diver"));
  byId("turn").classList.toggle("won", Boolean(game.winner));
  say("headline", game.headline);
  say("hint", game.hint);
  byId("detector").dataset.state = game.detector;
  say("detector", game.winner ? "" : (DETECTOR_WORDS[game.detector] ?? game.advice));
  byId("foul").hidden = !game.foul;
  say("foul-text", game.foul?.text);
  byId("overrule").hidden = !game.foul?.open;
  byId("question").hidden = !game.question;
  if (changed("question", game.edition, game.question) && game.question) drawQuestion(game, act);
  if (changed("players", game.edition, game.player, game.players)) {
    byId("players").replaceChildren(...game.players.map((player) => playerCard(game, player)));
  }
  byId("undo").disabled = !game.can_undo;
  byId("redo").disabled = !game.can_redo;
}

export function drawLobby(colors, act) {
  byId("lobby").hidden = !colors;
  if (!colors || !changed("lobby", colors)) return;
  const buttons = colors.map((color) => make("button", { value: color }, diver(color), make("span", {})));
  byId("colors").replaceChildren(...buttons);
  toggles(buttons, (chosen) => {
    for (const button of buttons) {
      const place = chosen.indexOf(button.value) + 1;
      button.lastChild.textContent = place ? `${place}. ${button.value}` : button.value;
    }
    byId("start").disabled = chosen.length < 2 || chosen.length > 4;
    byId("start").onclick = () => act("start", chosen);
  });
}
