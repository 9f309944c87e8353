// The page: it draws screens, sends taps and runs the camera, whichever transport it is given.

import { Awake } from "./awake.js";
import { catchBackButton } from "./back-button.js";
import { Camera } from "./camera.js";
import { isCurtainDown, lowerCurtain, ownButton, raiseCurtain } from "./curtain.js";
import { describeDevice } from "./device.js";
import { ignoreDoubleTaps, noteScreen } from "./double-taps.js";
import { byId, h, icon, show } from "./draw/dom.js";
import { drawViews } from "./draw/drawers.js";
import { forgetPictures, sources } from "./draw/pictures.js";
import { meter } from "./draw/plain.js";
import { playSound, stopSounds, toast } from "./effects.js";
import { listenForTaps } from "./taps.js";
import { hush, speak } from "./voice.js";
import { setLanguage, word } from "./words.js";

/** @import { Screen, Transport } from "./types.js" */

const UPKEEP_MS = 500;

/** @param {Promise<unknown>} work */
const attempt = (work) => work.catch((error) => toast(error.sentence ?? word("not-sent")));

/** @param {string} key @param {import("./draw/dom.js").Child} [button] */
const banner = (key, button) => h("div.banner", {}, icon("warning", 26, "coral"), h("p", {}, word(key)), button);

export class Page {
  /** @type {Screen | null} */
  #screen = null;
  #transport;
  #camera;
  #awake = new Awake();
  #lastEffect = 0;
  #takingRole = false;
  #askedForCamera = false;
  #toldDevice = "";

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
    this.#camera = new Camera(/** @type {HTMLVideoElement} */ (byId("lens")), transport);
    sources.resource = (key) => transport.resource(key);
    ignoreDoubleTaps(byId("app"));
    listenForTaps(transport, attempt);
    lowerCurtain("loading");
    setInterval(() => this.#keepUp(), UPKEEP_MS);
    document.addEventListener("click", () => this.#keepUp());
  }

  /** @param {Screen} screen */
  show(screen) {
    const isNewRun = screen.run !== this.#screen?.run;
    if (isNewRun) forgetPictures();
    if (isNewRun) this.#toldDevice = "";
    this.#screen = screen;
    setLanguage(screen.language);
    raiseCurtain();
    drawViews(screen.views);
    noteScreen();
    catchBackButton(!screen.at_home);
    this.#keepUp();
    for (const effect of screen.effects) {
      if (!isNewRun && effect.number > this.#lastEffect) this.#perform(effect, screen.camera.holder !== "another");
    }
    this.#lastEffect = screen.effects.at(-1)?.number ?? 0;
  }

  /** The referee is gone. @type {typeof lowerCurtain} */
  end(key, extras) {
    this.#screen = null;
    this.#camera.sending = false;
    this.#camera.rest();
    hush();
    lowerCurtain(key, extras);
  }

  /** Of two phones at one table, only the camera is heard. @param {Screen["effects"][0]} effect @param {boolean} aloud */
  #perform(effect, aloud) {
    if (effect.type === "toast") toast(effect.text);
    if (effect.type === "photo") attempt(this.#camera.sendPhoto());
    if (effect.type === "sound" && aloud) playSound(effect.key).catch(() => {});
    if (effect.type === "speak" && aloud) speak(/** @type {any} */ (effect));
    if (effect.type === "hush") {
      hush();
      stopSounds();
    }
  }

  #tellOfDevice() {
    const device = describeDevice(this.#camera);
    if (JSON.stringify(device) !== this.#toldDevice) this.#transport.send("device", device).catch(() => {});
    this.#toldDevice = JSON.stringify(device);
  }

  #keepUp() {
    if (!this.#screen) return;
    const { camera: wish, at_home } = this.#screen;
    const camera = this.#camera;
    if (wish.wanted) camera.keepRunning(wish.sharp);
    else if (!this.#takingRole) camera.rest();
    camera.sending = wish.wanted && wish.frames;
    sources.stream = wish.wanted && wish.shown ? camera.stream : null;
    this.#awake.keep(!at_home || wish.wanted);
    if (isCurtainDown()) return;
    if (wish.holder !== "another") this.#tellOfDevice();

    const filmShare = this.#transport.filmShare?.() ?? null;
    const again = wish.wanted ? ownButton("again", () => camera.askAgain()) : null;
    show(
      byId("banners"),
      Boolean(camera.problem) &&
        (wish.wanted || (wish.needed && this.#askedForCamera)) &&
        banner(camera.problem, again),
      (wish.wanted || filmShare !== null) && this.#awake.refused && h("p.text.small", {}, word("sleepy")),
      filmShare !== null && meter(filmShare, "reed"),
    );
    const role = wish.needed ? h("span", {}, word(wish.wanted && camera.running ? "camera" : "scoreboard")) : null;
    show(byId("role"), role, role && !wish.wanted && ownButton("be-camera", () => attempt(this.#takeRole())));
  }

  /** The phone that is the camera stays so until this one has a picture to give. */
  async #takeRole() {
    this.#takingRole = this.#askedForCamera = true;
    try {
      await this.#camera.askAgain();
      if (this.#camera.running) await this.#transport.takeCameraRole?.();
    } finally {
      this.#takingRole = false;
    }
  }
}
