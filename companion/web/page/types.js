// What Python and the page say to each other. companion/web/screen.py writes a screen.

/**
 * One of the dataclasses in a `blocks.py` of companion/flows, with its fields.
 * @typedef {{type: string} & Record<string, any>} Block
 */

/** @typedef {{type: string} & Record<string, unknown>} Command */

/** @typedef {[number, number]} Point */

/** @typedef {(block: Block) => import("./draw/dom.js").VNode} Drawer */

/**
 * @typedef {object} CameraWish
 * @property {boolean} wanted This device should run its camera.
 * @property {boolean} sharp A photo may be asked for.
 * @property {boolean} frames Frames should be sent.
 * @property {boolean} shown The camera in the views is this device's own.
 * @property {"nobody" | "you" | "another"} [holder] With a computer: which phone is its camera.
 * @property {boolean} [needed] With a computer: whether any phone should be.
 */

/**
 * @typedef {object} FilmWish The video from the gallery is being refereed.
 * @property {number} number Differs each time that it is opened.
 * @property {number} start_s
 * @property {boolean} running
 */

/**
 * @typedef {object} Screen
 * @property {string} run Differs after Python was started again.
 * @property {string} language
 * @property {Block[]} views A page, and the dialogs over it.
 * @property {boolean} at_home There is nothing to go back to.
 * @property {CameraWish} camera
 * @property {FilmWish | null} [film]
 * @property {boolean} [unsaved] On a phone alone: something is not in the browser's storage yet.
 * @property {({type: string, number: number} & Record<string, any>)[]} effects
 */

/**
 * The way to the flows: over HTTPS to a computer, or by messages to a worker.
 * @typedef {object} Transport
 * @property {number} frameSide Pixels along the frames that it wants.
 * @property {(flow: string, command: object) => Promise<unknown>} send
 * @property {(key: string) => Promise<Blob | null>} resource
 * @property {(flow: string, files: File[], accept: string) => Promise<unknown>} sendFiles
 * @property {(video: HTMLVideoElement, takenS: number) => Promise<unknown>} sendFrame Gives `false` if the next is not wanted.
 * @property {(photo: Blob) => Promise<unknown>} sendPhoto
 * @property {() => number | null} [filmShare] How far a video from the gallery has been read.
 * @property {() => Promise<unknown>} [takeCameraRole]
 */

export {};
