// State that lives outside components, and the hook that redraws one when it changes.
import { useLayoutEffect, useReducer } from "./ui.js";

export class Watched {
  #watchers = new Set();

  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  changed(detail) {
    for (const watcher of this.#watchers) watcher(detail);
  }
}

export function useWatched(watched) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  useLayoutEffect(() => watched?.watch(redraw), [watched]);
  return watched;
}
