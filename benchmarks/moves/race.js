// The hex race's plain directions as a boardgame.io game, and the moves that both servers are sent.
const { INVALID_MOVE } = require("boardgame.io/core");

const clockwise = ([q, r], times) => (times ? clockwise([0 - r, q + r], times - 1) : [q, r]);
const HOME = [[6, 0], [6, -1], [6, -2], [5, 1], [4, 2], [5, 0], [5, -1], [4, 1]];
const AREAS = [0, 1, 3, 4];
const area = (number) => HOME.map((hex) => clockwise(hex, number).join());
const AREA_OF = new Map([0, 1, 2, 3, 4, 5].flatMap((number) => area(number).map((hex) => [hex, number])));
const distance = (q, r) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));

function step({ G, playerID }, move) {
  const [from, to] = String(move).split(">");
  const [[q0, r0], [q1, r1]] = [from, to ?? ""].map((hex) => hex.split(",").map(Number));
  if (distance(q1 - q0, r1 - r0) !== 1 || distance(q1, r1) > 6) return INVALID_MOVE;
  const seat = Number(playerID);
  const occupant = G.pieces.findIndex((pieces) => pieces.includes(to));
  if (G.assassins.includes(to)) return INVALID_MOVE;
  if (G.assassins.includes(from)) {
    if (AREA_OF.has(to)) return INVALID_MOVE;
    if (occupant >= 0) {
      const free = area(AREAS[occupant]).findLast((hex) => !G.pieces.some((pieces) => pieces.includes(hex)));
      G.pieces[occupant][G.pieces[occupant].indexOf(to)] = free;
    }
    G.assassins[G.assassins.indexOf(from)] = to;
    return;
  }
  const piece = G.pieces[seat].indexOf(from);
  if (piece < 0) return INVALID_MOVE;
  if (AREA_OF.get(to) === (AREAS[seat] + 3) % 6) {
    G.pieces[seat].splice(piece, 1);
    G.points[seat] += 1;
  } else if (occupant >= 0 || (AREA_OF.get(to) ?? AREAS[seat]) !== AREAS[seat]) {
    return INVALID_MOVE;
  } else {
    G.pieces[seat][piece] = to;
  }
}

exports.race = {
  name: "race",
  setup: () => ({ pieces: AREAS.map(area), assassins: ["0,0", "1,0", "0,1", "-1,0", "0,-1"], points: [0, 0, 0, 0] }),
  moves: { step },
  turn: { minMoves: 8, maxMoves: 8 },
  endIf: ({ G }) => (G.points.includes(4) ? { winner: G.points.indexOf(4) } : undefined),
};

// A seat's front piece steps out and back, so a match never scores and never ends.
exports.moveFor = (seat, made) => {
  const path = [[4, 1], [3, 1]].map((hex) => clockwise(hex, AREAS[seat]).join());
  return (made % 2 ? path.reverse() : path).join(">");
};
