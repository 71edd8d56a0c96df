// Private stars on answers: a reminder for the final seven that nobody else can see.
import { createContext, html, Icon, useContext, usePrivate, useTable } from "../../campaigns/table/kit.js";

const StarContext = createContext({ stars: [] });
export const useStars = () => useContext(StarContext);

/** Someone with several seats keeps one list, with the first of them. */
export function Stars({ children }) {
  const [data, save] = usePrivate(useTable().mine[0] ?? null);
  const stars = data?.stars ?? [];
  const toggle = (entry) => save({ stars: stars.includes(entry) ? stars.filter((each) => each !== entry) : [...stars, entry] });
  return html`<${StarContext.Provider} value=${{ stars, toggle: data && toggle }}>${children}<//>`;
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
