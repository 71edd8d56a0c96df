// Shows moments in the reader's own zone and language.

const UNITS = [["year", 31536000], ["month", 2592000], ["day", 86400], ["hour", 3600], ["minute", 60]];
const FORMATS = {
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  weekday: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
  full: { dateStyle: "medium", timeStyle: "short" },
};

/** `style` is "full", "date", "time", "weekday" or "relative". */
export function formatMoment(moment, style = "full") {
  const date = new Date(moment);
  if (style !== "relative") return date.toLocaleString(undefined, FORMATS[style]);
  const seconds = (date - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? [];
  if (!unit) return seconds > 5 ? "in under a minute" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / length), unit);
}

export function showLocalTimes(root = document) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    time.textContent = formatMoment(time.dateTime, time.dataset.style);
    time.title = formatMoment(time.dateTime);
  }
}
