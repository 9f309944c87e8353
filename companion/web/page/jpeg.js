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
 * @param {HTMLVideoElement | ImageBitmap} source @param {number} longSide @param {number} quality
 * @returns {Promise<Blob>}
 */
export function jpeg(source, longSide, quality) {
  [canvas.width, canvas.height] =
    source instanceof HTMLVideoElement
      ? shrunk(source.videoWidth, source.videoHeight, longSide)
      : shrunk(source.width, source.height, longSide);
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
 * An `<img>` would leave the decoded photo in the browser's cache, while a bitmap's memory can be given back.
 * @param {File} file
 */
export async function asJpeg(file) {
  /** @type {ImageBitmap | undefined} */
  let photo;
  try {
    photo = await createImageBitmap(file);
    return new File([await jpeg(photo, PHOTO_SIDE, PHOTO_QUALITY)], file.name);
  } catch {
    return file;
  } finally {
    photo?.close();
  }
}
