// Sends a file to the API as a raw body. XMLHttpRequest, unlike fetch, reports an upload's progress.
import { csrfToken, Problem } from "../campaigns/table/api.js";

const PICTURE_BYTES = 20 * 2 ** 20;
/** Naming these makes an iPhone hand over a JPEG in place of its HEIC. */
export const PICTURE_TYPES = "image/jpeg,image/png,image/gif,image/webp,image/avif,image/bmp";

/**
 * @typedef {{id: string, name: string, url: string, medium_url: string, thumbnail_url: string}} Picture
 * @typedef {(share: number) => void} OnProgress
 */

/** @type {(path: string, file: File, onProgress?: OnProgress) => Promise<any>} */
export const sendFile = (path, file, onProgress) =>
  new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/v1/${path}`);
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / (total || 1));
    request.onloadend = () => {
      const { status, response } = request;
      const detail =
        status === 413
          ? "The server’s proxy turned it away as too large."
          : "No answer came. Check your connection, and try again.";
      if (status >= 200 && status < 300) resolve(response);
      else reject(new Problem({ detail, ...response, status }));
    };
    request.send(file);
  });

/** @type {(campaign: string, file: File, onProgress?: OnProgress) => Promise<Picture>} */
export async function uploadPicture(campaign, file, onProgress) {
  if (file.size > PICTURE_BYTES) throw new Problem({ detail: "A picture may be 20 MB at most." });
  const path = `campaigns/${campaign}/images/?${new URLSearchParams({ name: file.name })}`;
  return sendFile(path, file, onProgress);
}
