// A frame's way from the page's video to bytes in the worker.
// Chromium keeps hundreds of the frames that pass through a canvas in memory, so a canvas is the second choice.

// Pixels along a frame. The referee is tested on 720p, and a larger frame costs time and memory.
export const FRAME_SIDE = 1280;

/** @type {VideoFrameCopyToOptions} */
const AS_RGBA = { format: "RGBA" };

/** Whether its planes mean what OpenCV takes them to, as they do when nothing is said. @param {VideoFrame} frame */
function isBt601({ colorSpace: { matrix, fullRange }, displayWidth: width, displayHeight: height }) {
  return [null, "smpte170m", "bt470bg"].includes(matrix) && !fullRange && width % 2 === 0 && height % 2 === 0;
}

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

/**
 * What standalone/frames.py takes.
 * @param {number} width @param {number} height @param {string} format @param {Uint8Array | Uint8ClampedArray} levels
 * @param {number[]} [corner]
 */
const pixels = (width, height, format, levels, corner) => ({
  width,
  height,
  corner,
  format,
  levels,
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
  return pen;
}

let bytes = new Uint8Array();

/** The bytes last until the next call. @param {VideoFrame} frame @param {VideoFrameCopyToOptions} [options] */
async function copy(frame, options) {
  const size = frame.allocationSize(options);
  if (bytes.length < size) bytes = new Uint8Array(size);
  await frame.copyTo(bytes, options);
  return bytes.subarray(0, size);
}

/**
 * In the worker. The camera's own planes cost half of what the browser's RGBA does.
 * @param {VideoFrame | ImageBitmap} frame @param {number[]} [part] Left, top, right and bottom, in cells of its thumbnail.
 */
export async function pixelsOf(frame, part = [0, 0, Infinity, Infinity]) {
  const size = sizeOf(frame);
  // The last cell of a row or a column also stands for the pixels that are left over.
  const [right, bottom] = size.map((side, n) => ((part[n + 2] + 1) * CELL > side ? side : part[n + 2] * CELL));
  const [x, y] = [part[0] * CELL, part[1] * CELL];
  const [width, height] = [right - x, bottom - y];
  const corner = width < size[0] || height < size[1] ? [x, y] : undefined;
  if (frame instanceof ImageBitmap) {
    return pixels(width, height, "RGBA", drawn(frame, size[0], size[1]).getImageData(x, y, width, height).data, corner);
  }
  const rect = { x: x + (frame.visibleRect?.x ?? 0), y: y + (frame.visibleRect?.y ?? 0), width, height };
  if (isBt601(frame)) return pixels(width, height, String(frame.format), await copy(frame, { rect }), corner);
  return pixels(width, height, "RGBA", await copy(frame, { ...AS_RGBA, rect }), corner);
}

/** In the worker: a tiny gray picture, at a fraction of the cost. @param {VideoFrame | ImageBitmap} frame */
export async function thumbnailOf(frame) {
  const [columns, rows] = sizeOf(frame).map((side) => Math.floor(side / CELL));
  const samples = CELL / STRIDE;
  const [wide, high] = [samples * columns, samples * rows];
  // Where a sample's level is: the green of a small drawing, or the brightness, which a camera gives as its first plane.
  const [source, first, across, down] =
    frame instanceof ImageBitmap
      ? [drawn(frame, wide, high).getImageData(0, 0, wide, high).data, 1, 4, 4 * wide]
      : [await copy(frame), 0, STRIDE, STRIDE * frame.displayWidth];
  const cells = new Uint8Array(columns * rows);
  for (let cell = 0; cell < cells.length; cell++) {
    const corner = first + samples * (Math.floor(cell / columns) * down + (cell % columns) * across);
    let sum = 0;
    for (let y = 0; y < samples; y++) for (let x = 0; x < samples; x++) sum += source[corner + y * down + x * across];
    cells[cell] = sum / samples ** 2;
  }
  return pixels(columns, rows, "gray", cells);
}

// Nothing shows of a change by fewer levels in a cell, and a movement has ended after this long without a larger one.
const [VISIBLE_LEVELS, AT_REST_S] = [8, 1];
let lastMove = { levels: /** @type {ArrayLike<number>} */ ([]), atS: 0 };

/** Whether the whole picture has come to rest. @param {{levels: Uint8Array | Uint8ClampedArray}} thumbnail @param {number} timeS */
export function isAtRest({ levels }, timeS) {
  const isSame = levels.every((level, cell) => Math.abs(level - lastMove.levels[cell]) < VISIBLE_LEVELS);
  if (!isSame) lastMove = { levels, atS: timeS };
  return timeS > lastMove.atS + AT_REST_S;
}
