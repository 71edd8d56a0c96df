import { api, useEffect, useState, useTable } from "../../campaigns/table/kit.js";

/** Every event that stands. The page itself may hold only the end of a long log. */
export function useWholeLog() {
  const { events, session } = useTable();
  const [whole, setWhole] = useState(null);
  const { hasOlder, path, query } = session.history;
  useEffect(() => {
    if (hasOlder) api.all(path, { ...query, after: 0 }).then(setWhole, () => {});
  }, [hasOlder]);
  return /** @type {import("./types.js").FightEvent[]} */ (whole ?? events).filter(
    (event) => !event.withdrawn,
  );
}
