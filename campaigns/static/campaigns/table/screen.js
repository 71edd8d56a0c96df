// The shape of the window, and which of the table's panels is open in it.
import { createContext, useContext, useLayoutEffect, useState } from "./ui.js";

/** @typedef {"wide" | "tall" | "low"} Shape */
/** @typedef {{ shape: Shape, panel: string | null, show: (id: string | null) => void }} Screen */

const LOW = matchMedia("(min-width: 36rem) and (max-height: 30rem)");
const NARROW = matchMedia("(max-width: 50rem)");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export const ScreenContext = createContext(null);

/** @type {() => Screen} */
export const useScreen = () => useContext(ScreenContext);

export const holdsStill = () => STILL.matches;

/** @type {() => Shape} */
const shapeNow = () => (LOW.matches ? "low" : NARROW.matches ? "tall" : "wide");

/** @returns {Shape} */
export function useShape() {
  const [shape, setShape] = useState(shapeNow());
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const query of [LOW, NARROW])
      query.addEventListener("change", () => setShape(shapeNow()), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return shape;
}

/** A phone's keyboard covers the window without making it smaller, so the table is told what is left. */
export function keepAboveKeyboard() {
  const seen = /** @type {VisualViewport} */ (visualViewport);
  const root = document.documentElement;
  function measure() {
    const covered = Math.max(0, Math.round(root.clientHeight - seen.height * seen.scale));
    root.style.setProperty("--keyboard-height", `${covered}px`);
    root.style.setProperty("--keyboard-lift", `${Math.min(covered, seen.offsetTop)}px`);
  }
  seen.addEventListener("resize", measure);
  seen.addEventListener("scroll", measure);
}
