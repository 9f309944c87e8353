// A frame's way from the page's video to RGBA bytes in the worker.
// Chromium keeps hundreds of the frames that pass through a canvas in memory, so a canvas is the second choice.

// Pixels along a frame. The referee is tested on 720p, and a larger frame costs time and memory.
export const FRAME_SIDE = 1280;

/** @type {VideoFrameCopyToOptions} */
const AS_RGBA = { format: "RGBA" };

/** Whether the browser can copy it out just as it is shown. Some ignore the format that is asked for. @param {VideoFrame} frame */
function copiesPlainly(frame) {
  const { displayWidth: width, displayHeight: height, format, visibleRect } = frame;
  const isTurned = ("rotation" in frame && frame.rotation) || visibleRect?.width !== width;
  const fits = Math.max(width, height) <= FRAME_SIDE;
  return fits && !isTurned && !format?.match(/RGB|BGR/) && frame.allocationSize(AS_RGBA) === width * height * 4;
}

/** In the page. @param {HTMLVideoElement} video */
export async function grab(video) {
  /** @type {VideoFrame | undefined} */
  let frame;
  try {
    frame = new VideoFrame(video);
    if (frame.displayWidth === video.videoWidth && copiesPlainly(frame)) return frame;
  } catch {
    // The canvas works everywhere.
  }
  frame?.close();
  return createImageBitmap(video);
}

let bytes = new Uint8Array();
/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let canvasPen;

/**
 * In the worker: the frame's width, its height, and a function that gives its pixels until it is closed.
 * @param {VideoFrame | ImageBitmap} frame
 * @returns {Promise<[number, number, () => Uint8Array | Uint8ClampedArray]>}
 */
export async function pixelsOf(frame) {
  if (!(frame instanceof ImageBitmap)) {
    if (bytes.length !== frame.allocationSize(AS_RGBA)) bytes = new Uint8Array(frame.allocationSize(AS_RGBA));
    await frame.copyTo(bytes, AS_RGBA);
    return [frame.displayWidth, frame.displayHeight, () => bytes];
  }
  const scale = Math.min(1, FRAME_SIDE / Math.max(frame.width, frame.height));
  const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
  canvasPen ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  const pen = canvasPen;
  function draw() {
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.drawImage(/** @type {ImageBitmap} */ (frame), 0, 0, width, height);
    return pen.getImageData(0, 0, width, height).data;
  }
  return [width, height, draw];
}
