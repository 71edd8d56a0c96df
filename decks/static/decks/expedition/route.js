// The route as a map: where the party has been, where it can still go, and who has voted for what.
import { html, useTable } from "../../campaigns/table/kit.js";
import { Faces, KIND_WORDS, StopMark } from "./stops.js";

/** @import { Stop, View } from "./types.js" */

/**
 * For each row, the lanes that were taken or can still be reached.
 * @param {View} view
 */
function openLanes({ route, trail, ending }) {
  let lanes = route[0].map((_, lane) => lane);
  return route.map((row, depth) => {
    const open = depth < trail.length ? [trail[depth]] : ending ? [] : lanes;
    lanes = open.flatMap((lane) => row[lane].exits);
    return open;
  });
}

/**
 * In hundredths of the map. Row -1 is the way in.
 * @type {(route: Stop[][], depth: number, lane: number) => number[]}
 */
function placeOf(route, depth, lane) {
  const lanes = route[depth]?.length ?? 1;
  return [
    (100 * (depth + 1.35)) / (route.length + 1.1),
    50 + (lane - (lanes - 1) / 2) * (lanes > 2 ? 31 : 40),
  ];
}

/** @param {{ view: View, open: number[][] }} props */
function Tunnels({ view: { route, trail, phase }, open }) {
  const entrance = { exits: route[0].map((_, lane) => lane) };
  const tunnels = [[entrance], ...route].flatMap((row, depth) =>
    row.flatMap(({ exits }, lane) =>
      exits.map((exit) => {
        const [[x, y], [toX, toY]] = [placeOf(route, depth - 1, lane), placeOf(route, depth, exit)];
        const live = (!depth || open[depth - 1].includes(lane)) && open[depth].includes(exit);
        const ahead = depth === trail.length && phase === "fork" ? "next" : "ahead";
        const middle = (x + toX) / 2;
        return {
          state: live ? (depth < trail.length ? "taken" : ahead) : "shut",
          path: `M${x} ${y}C${middle} ${y} ${middle} ${toY} ${toX} ${toY}`,
        };
      }),
    ),
  );
  return html`<svg class="route-tunnels" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="dug" d=${tunnels.map(({ path }) => path).join("")} />
    ${tunnels.map(({ state, path }) => html`<path class=${state} d=${path} />`)}
  </svg>`;
}

/** @type {(place: number[]) => object} */
const placed = ([x, y]) => ({ left: `${x}%`, top: `${y}%` });

/** @param {{ depth: number, lane: number, open: boolean }} props */
function StopOnMap({ depth, lane, open }) {
  const table = useTable();
  /** @type {View} */
  const view = table.view;
  const stop = view.route[depth][lane];
  const atFork = view.phase === "fork" && depth === view.trail.length;
  const option = atFork ? view.options.find((each) => each.value === lane) : undefined;
  const state = option ? "next" : !open ? "shut" : depth < view.trail.length ? "taken" : "ahead";
  const said = { next: "next", shut: "not on the way", taken: "visited", ahead: "ahead" }[state];
  const about = `Stop ${depth + 1}, ${said}: ${[stop.title, stop.name].filter(Boolean).join(", ")}. ${stop.promise}`;
  const offer = option && table.offer("vote");
  // The prompt has the same votes as buttons, for the keyboard.
  return html`<li class="route-stop ${state}" style=${placed(placeOf(view.route, depth, lane))} title=${about}
    onClick=${offer && (() => table.send(offer, { choice: lane }))}>
    <${StopMark} stop=${stop} />
    <span class="stop-word" aria-hidden="true">${KIND_WORDS[stop.kind]}</span><span class="sr-only">${about}</span>
    <${Faces} seats=${option?.votes ?? []} />
  </li>`;
}

export function Route() {
  /** @type {{ view: View }} */
  const { view } = useTable();
  const { route, trail, heroes } = view;
  const open = openLanes(view);
  const party = heroes.filter((hero) => hero.present).map((hero) => hero.seat);
  return html`<div class="route">
    <${Tunnels} view=${view} open=${open} />
    <ol class="plain" aria-label="The route">
      ${route.flatMap((row, depth) => row.map((_, lane) => html`<${StopOnMap} key=${`${depth}/${lane}`} depth=${depth} lane=${lane} open=${open[depth].includes(lane)} />`))}
    </ol>
    <div class="route-party ${trail.length ? "" : "setting-out"}" style=${placed(placeOf(route, trail.length - 1, trail.at(-1) ?? 0))}>
      <${Faces} seats=${party} />
    </div>
  </div>`;
}
