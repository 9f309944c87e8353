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

// A thumbnail's cell is this many pixels square, and is the mean of every fourth one in each direction.
const [CELL, STRIDE] = [16, 4];

/** What standalone/frames.py takes. */
class Pixels {
  /** @param {number} width @param {number} height @param {Uint8Array | Uint8ClampedArray} rgba */
  constructor(width, height, rgba) {
    this.width = width;
    this.height = height;
    this.rgba = rgba;
  }

  /** @param {any} target A NumPy array. */
  copy_to(target) {
    const buffer = target.getBuffer("u8");
    buffer.data.set(this.rgba);
    buffer.release();
  }

  thumbnail() {
    const { width, height, rgba } = this;
    const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
    const sums = new Uint16Array(4 * columns * rows);
    for (let y = 0; y < height; y += STRIDE) {
      for (let x = 0; x < width; x += STRIDE) {
        const from = 4 * (y * width + x);
        const to = 4 * (Math.floor(y / CELL) * columns + Math.floor(x / CELL));
        sums[to] += rgba[from];
        sums[to + 1] += rgba[from + 1];
        sums[to + 2] += rgba[from + 2];
      }
    }
    const means = new Uint8Array(sums.length);
    for (let at = 0; at < sums.length; at++) means[at] = sums[at] / (CELL / STRIDE) ** 2;
    return new Pixels(columns, rows, means);
  }
}

let bytes = new Uint8Array();
/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let pen;

/** In the worker. They last until the next call. @param {VideoFrame | ImageBitmap} frame */
export async function pixelsOf(frame) {
  if (!(frame instanceof ImageBitmap)) {
    if (bytes.length !== frame.allocationSize(AS_RGBA)) bytes = new Uint8Array(frame.allocationSize(AS_RGBA));
    await frame.copyTo(bytes, AS_RGBA);
    return new Pixels(frame.displayWidth, frame.displayHeight, bytes);
  }
  const scale = Math.min(1, FRAME_SIDE / Math.max(frame.width, frame.height));
  const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
  pen ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(frame, 0, 0, width, height);
  return new Pixels(width, height, pen.getImageData(0, 0, width, height).data);
}
