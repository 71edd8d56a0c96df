// Private stars on answers: a reminder for the final seven that nobody else can see.
import { html, Icon, useLayoutEffect, usePrivate, useTable, useWatched, Watched } from "../../campaigns/table/kit.js";

const kept = Object.assign(new Watched(), { stars: [], toggle: null });
export const useStars = () => useWatched(kept);

/** The stage loads them for the whole page. Someone with several seats keeps one list, with the first of them. */
export function useKeptStars() {
  const [data, save] = usePrivate(useTable().mine[0] ?? null);
  useLayoutEffect(() => {
    const stars = data?.stars ?? [];
    const toggle = (entry) => save({ stars: stars.includes(entry) ? stars.filter((each) => each !== entry) : [...stars, entry] });
    Object.assign(kept, { stars, toggle: data && toggle }).changed();
  }, [data]);
}

export function Star({ entry }) {
  const { stars, toggle } = useStars();
  const label = "Star this answer, for your eyes only";
  return (
    toggle &&
    html`<button type="button" class="quiet small star" aria-pressed=${stars.includes(entry)} aria-label=${label} title=${label} onClick=${() => toggle(entry)}>
      <${Icon} name="star" />
    </button>`
  );
}
