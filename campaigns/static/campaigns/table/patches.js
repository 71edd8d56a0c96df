// The server sends only what has changed in a snapshot. The rest of the page sees whole ones.
import "../vendor/immutable-json-patch.js";

const { immutableJSONPatch } = /** @type {any} */ (globalThis).immutableJSONPatch;

/** The library gives up on an object with a key called `constructor`, which may be a card's name. */
function patched(/** @type {object} */ snapshot, /** @type {object[]} */ patch) {
  try {
    return immutableJSONPatch(snapshot, patch);
  } catch {
    return null;
  }
}

/**
 * For the frames of one connection, in order. A `patch` comes back as an `update`, or as null if one was missed.
 * @returns {(frame: any) => any}
 */
export function patching() {
  /** @type {any} */
  let held = null;
  return (frame) => {
    if (frame.type === "update") held = frame.snapshot;
    else if (frame.type !== "patch") return frame;
    else held = frame.after === held?.seq ? patched(held, frame.patch) : null;
    if (!held) return null;
    // A game's script may sort a list in place, and the next patch would then change the wrong item.
    return { ...frame, type: "update", snapshot: structuredClone(held) };
  };
}
