// Asks the computer what to show, again and again. Reconnecting is nothing more than that.

import { byId, drawGame, drawLobby, say } from "./board.js";
import { Camera } from "./camera.js";
import { Refusal, send, sleep } from "./net.js";

const POLL_MS = 350;
const TOAST_MS = 3000;
const FORBIDDEN = 403;
const OFFLINE = "The computer does not answer. Trying again… Is this phone on the same Wi-Fi?";

const camera = new Camera(byId("preview"));
let moment = "";
let wakeLock = null;
let toastTimer = 0;
let sendingPhoto = false;

function toast(text) {
  say("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say("toast", ""), TOAST_MS);
}

async function attempt(work) {
  try {
    await work();
  } catch (error) {
    toast(error instanceof Refusal ? error.message : "That did not get through. Try again.");
  }
}

const act = (action, words = []) => attempt(() => send("action", JSON.stringify({ action, moment, words })));

// The browser lets go of the lock whenever the page is hidden, and Safari may want a tap first.
async function keepAwake() {
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  try {
    wakeLock = await navigator.wakeLock.request("screen");
  } catch {
    wakeLock = null;
  }
  byId("sleepy").hidden = Boolean(wakeLock);
}

function show(state) {
  const photographing = state.photo !== null;
  const needed = state.wants_frames || photographing;
  const filming = needed && state.camera !== "another";
  if (filming) camera.keepRunning(photographing);
  else camera.stop();
  camera.sending = filming && state.wants_frames;

  byId("role").textContent = camera.running ? "Camera" : "Scoreboard";
  byId("camera").hidden = !camera.running;
  byId("camera").classList.toggle("photographing", photographing);
  byId("photo").hidden = !photographing;
  byId("shutter").disabled = sendingPhoto || !camera.hasPicture;
  say("photo-prompt", state.photo);
  say("camera-problem", camera.problem);
  byId("be-camera").hidden = !needed || (filming && !camera.problem);
  byId("waiting").hidden = Boolean(state.game || state.colors || (filming && photographing));

  moment = state.game?.moment ?? "";
  drawGame(state.game, act);
  drawLobby(!state.game || state.game.winner ? state.colors : null, act);
}

for (const action of ["undo", "redo", "overrule"]) byId(action).onclick = () => act(action);

byId("be-camera").onclick = () => {
  camera.askAgain();
  act("be-camera");
};

byId("shutter").onclick = async () => {
  byId("shutter").disabled = sendingPhoto = true;
  await attempt(() => camera.sendPhoto().then(() => toast("Sent!")));
  sendingPhoto = false;
};

document.addEventListener("click", keepAwake);

async function pollForEver() {
  for (;;) {
    keepAwake();
    try {
      show(JSON.parse(await send("state")));
      say("offline", "");
    } catch (error) {
      const shutOut = error.status === FORBIDDEN;
      if (shutOut) camera.stop();
      say("offline", shutOut ? error.message : OFFLINE);
    }
    await sleep(POLL_MS);
  }
}

pollForEver();
