// Pictures as JPEG files, by the browser's own codecs.

/** Pixels. No canvas on an iPhone may hold more than 4096 × 4096. */
export const PHOTO_SIDE = 4096;
export const PHOTO_QUALITY = 0.92;

/** @param {number} width @param {number} height @param {number} longSide */
export function shrunk(width, height, longSide) {
  const scale = Math.min(1, longSide / Math.max(width, height));
  return [Math.round(width * scale), Math.round(height * scale)];
}

const canvas = document.createElement("canvas");

/**
 * The size is read each time, because turning the phone swaps width and height.
 * @param {HTMLVideoElement | HTMLImageElement} source @param {number} longSide @param {number} quality
 * @returns {Promise<Blob>}
 */
export function jpeg(source, longSide, quality) {
  [canvas.width, canvas.height] =
    source instanceof HTMLVideoElement
      ? shrunk(source.videoWidth, source.videoHeight, longSide)
      : shrunk(source.naturalWidth, source.naturalHeight, longSide);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: "white" }).fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((done, failed) => {
    canvas.toBlob((file) => (file ? done(file) : failed(new Error("The picture is empty."))), "image/jpeg", quality);
    canvas.width = 0;
  });
}

/**
 * A photo of any kind that the browser knows, upright and in sRGB. Any other file is left as it is.
 * @param {File} file
 */
export async function asJpeg(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return new File([await jpeg(image, PHOTO_SIDE, PHOTO_QUALITY)], file.name);
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
