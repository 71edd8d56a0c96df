// Questions for the server, which alone knows the rules: where a piece can go, and what a draft says.
import { api, useEffect, useState, useTable } from "../campaigns/table/kit.js";

/**
 * Asks again whenever `key` changes, and not at all while it is null. Gives `{answer, problem, fresh}`:
 * until the new answer is in, the last one stays, with `fresh` false.
 */
export function useAnswer(key, ask, delay = 0) {
  const { snapshot, session } = useTable();
  const [latest, setLatest] = useState({});
  useEffect(() => {
    if (key === null) return undefined;
    let wanted = true;
    const keep = (outcome) => wanted && setLatest({ key, ...outcome });
    const timer = setTimeout(() => ask(api, `sessions/${snapshot.id}/board/`).then((answer) => keep({ answer }), (problem) => keep({ problem })), delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, session.link?.state]);
  return { ...latest, fresh: latest.key === key };
}
