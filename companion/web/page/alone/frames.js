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
  return (
    fits &&
    !isTurned &&
    (format === "I420" || format === "NV12") &&
    frame.allocationSize(AS_RGBA) === width * height * 4
  );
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

/** What standalone/frames.py takes. @param {number} width @param {number} height @param {ArrayLike<number>} levels */
const pixels = (width, height, levels) => ({
  width,
  height,
  /** @param {any} target A NumPy array. */
  copy_to(target) {
    const buffer = target.getBuffer("u8");
    buffer.data.set(levels);
    buffer.release();
  },
});

/** @param {VideoFrame | ImageBitmap} frame */
function sizeOf(frame) {
  const [width, height] = "width" in frame ? [frame.width, frame.height] : [frame.displayWidth, frame.displayHeight];
  const scale = Math.min(1, FRAME_SIDE / Math.max(width, height));
  return [Math.round(width * scale), Math.round(height * scale)];
}

/** One for each size, because resizing a canvas is slow. @type {Map<string, OffscreenCanvasRenderingContext2D | null>} */
const pens = new Map();

/** @param {ImageBitmap} frame @param {number} width @param {number} height */
function drawn(frame, width, height) {
  const size = `${width} ${height}`;
  if (!pens.has(size))
    pens.set(size, new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (pens.get(size));
  pen.imageSmoothingQuality = frame.width > 2 * width && width > FRAME_SIDE / STRIDE ? "medium" : "low";
  pen.drawImage(frame, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height).data;
}

let bytes = new Uint8Array();

/** Into `bytes`, where it stays until the next call. @param {VideoFrame} frame @param {VideoFrameCopyToOptions} [options] */
function copy(frame, options) {
  if (bytes.length !== frame.allocationSize(AS_RGBA)) bytes = new Uint8Array(frame.allocationSize(AS_RGBA));
  return frame.copyTo(bytes, options);
}

/** In the worker: the frame as RGBA. @param {VideoFrame | ImageBitmap} frame */
export async function pixelsOf(frame) {
  const [width, height] = sizeOf(frame);
  if (frame instanceof ImageBitmap) return pixels(width, height, drawn(frame, width, height));
  await copy(frame, AS_RGBA);
  return pixels(width, height, bytes);
}

/** In the worker: a tiny gray picture, at a fraction of the cost. @param {VideoFrame | ImageBitmap} frame */
export async function thumbnailOf(frame) {
  const [columns, rows] = sizeOf(frame).map((side) => Math.floor(side / CELL));
  const samples = CELL / STRIDE;
  // Where a sample's level is: the green of a small drawing, or the brightness, which a camera gives as its first plane.
  let [first, across, down] = [1, 4, 4 * samples * columns];
  const levels = frame instanceof ImageBitmap ? drawn(frame, samples * columns, samples * rows) : null;
  if (!(frame instanceof ImageBitmap)) {
    const [{ offset, stride }] = await copy(frame);
    [first, across, down] = [offset, STRIDE, STRIDE * stride];
  }
  const [source, sums] = [levels ?? bytes, new Uint16Array(columns * rows)];
  for (let y = 0; y < samples * rows; y++) {
    const row = Math.floor(y / samples) * columns;
    for (let x = 0; x < samples * columns; x++)
      sums[row + Math.floor(x / samples)] += source[first + y * down + x * across];
  }
  return pixels(
    columns,
    rows,
    sums.map((sum) => sum / samples ** 2),
  );
}
