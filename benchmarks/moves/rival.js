// node rival.js STORE PLACE PORT PLAN: a boardgame.io server. It prints the plan's matches, then "ready".
const { Server, FlatFile } = require("boardgame.io/server");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { PostgresStore } = require("bgio-postgres");
const { race, moveFor } = require("./race");

const [store, place, port, plan] = process.argv.slice(2);
const db = {
  memory: () => undefined,
  files: () => new FlatFile({ dir: place, logging: false }),
  postgres: () => new PostgresStore(place, { logging: false }),
}[store]();
const server = Server({ games: [race], db, origins: [true] });

async function lobby(path, body) {
  const headers = { "content-type": "application/json" };
  const reply = await fetch(`http://127.0.0.1:${port}/games/race/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  return reply.json();
}

// Playing 2,000 moves at each table through these stores takes many minutes. The same reducer plays them once,
// and each match is given the state and log that would have been saved.
function played(moves) {
  const reduce = CreateGameReducer({ game: race });
  let state = InitializeGame({ game: race, numPlayers: 4 });
  const log = [];
  for (let made = 0; made < moves; made++) {
    const playerID = state.ctx.currentPlayer;
    const args = [moveFor(Number(playerID), state.ctx.numMoves ?? 0)];
    state = reduce(state, { type: "MAKE_MOVE", payload: { type: "step", args, playerID } });
    log.push(...state.deltalog);
  }
  if (state._stateID !== moves) throw new Error("a scripted move was refused");
  const { deltalog, ...saved } = state;
  return [saved, log];
}

async function match(history) {
  const { matchID } = await lobby("create", { numPlayers: 4 });
  const tokens = [];
  for (const playerID of "0123") {
    tokens.push((await lobby(`${matchID}/join`, { playerID, playerName: `Player ${playerID}` })).playerCredentials);
  }
  if (history) await server.db.setState(matchID, ...structuredClone(history));
  return { id: matchID, tokens };
}

const listen = server.app.listen.bind(server.app);
server.app.listen = (number, done) => listen(number, "127.0.0.1", done);
server.run(Number(port), async () => {
  // Every two minutes node-persist reads all its files, and under load it dies on one that is half written.
  if (store === "files") require("node-persist").defaultInstance.stopExpiredKeysInterval();
  const groups = [];
  for (const [tables, moves] of JSON.parse(plan)) {
    const history = moves && played(moves);
    groups.push([]);
    while (groups.at(-1).length < tables) groups.at(-1).push(await match(history));
  }
  console.log(`tables ${JSON.stringify(groups)}\nready`);
});
