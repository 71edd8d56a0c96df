// Small values kept in the browser. Storage may be blocked or full, and the page must work without it.
import { useState } from "./ui.js";

export class Kept {
  constructor(name, fallback, area = "localStorage") {
    Object.assign(this, { name: `wicked-table:${name}`, last: fallback, area, stored: true });
  }

  get() {
    try {
      if (this.stored) this.last = JSON.parse(window[this.area].getItem(this.name)) ?? this.last;
    } catch {
      this.stored = false;
    }
    return this.last;
  }

  set(value) {
    this.last = value;
    try {
      const empty = value === null || value === "" || (typeof value === "object" && !Object.keys(value).length);
      if (empty) window[this.area].removeItem(this.name);
      else window[this.area].setItem(this.name, JSON.stringify(value));
    } catch {
      this.stored = false;
    }
  }
}

/** Like `useState`, but the value is still there after a reload. */
export function useKept(name, fallback) {
  const [kept] = useState(() => new Kept(name, fallback));
  const [value, setValue] = useState(() => kept.get());
  const keep = (next) => {
    kept.set(next);
    setValue(next);
  };
  return [value, keep];
}
