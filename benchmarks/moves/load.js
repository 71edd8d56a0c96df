// node load.js < JOB: plays tables on either server, and prints what it measured.
// Both get the same bare WebSocket client, which parses every frame. A move counts when all four seats have it.
const { randomUUID } = require("node:crypto");
const { readFileSync } = require("node:fs");
const WebSocket = require("ws");
const { moveFor } = require("./race");

const { side, port, tables, idle = 0, seconds, mostMoves, warmMoves } = JSON.parse(readFileSync(0, "utf8"));

function fail(why) {
  console.error(why);
  process.exit(1);
}

// Each calls `seen(step, mover)` when a state arrives, and returns a function that plays the next move.
const CLIENTS = {
  ours(table, seat, seen) {
    const headers = { Authorization: `Bearer ${table.tokens[seat]}` };
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/v1/sessions/${table.id}/?after=999999999`, { headers });
    let snapshot;
    socket.on("close", (code) => fail(`closed with ${code}`));
    socket.on("message", (data) => {
      const frame = JSON.parse(data);
      if (frame.type === "refused") fail(frame.problem.detail);
      if (frame.type === "update") seen((snapshot = frame.snapshot).seq, snapshot.waiting_for[0]);
    });
    return () => {
      const args = { step: moveFor(seat, snapshot.view.position.turn.steps.length) };
      const offer = snapshot.offers.find((each) => each.type === "move").id;
      socket.send(JSON.stringify({ type: "command", offer, args, key: randomUUID() }));
    };
  },
  rival(table, seat, seen) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
    const emit = (...message) => socket.send(`42/race,${JSON.stringify(message)}`);
    const [playerID, credentials] = [String(seat), table.tokens[seat]];
    let state;
    socket.on("close", (code) => fail(`closed with ${code}`));
    socket.on("message", (data) => {
      const text = String(data);
      if (text[0] === "0") socket.send("40/race,");
      else if (text === "2") socket.send("3");
      else if (text.startsWith("40/race,")) emit("sync", table.id, playerID, credentials, 4);
      else if (text.startsWith("42/race,")) {
        const [kind, , payload] = JSON.parse(text.slice(8));
        if (kind !== "sync" && kind !== "update") return;
        state = kind === "sync" ? payload.state : payload;
        seen(state._stateID, Number(state.ctx.currentPlayer));
      }
    });
    return () => {
      const payload = { type: "step", args: [moveFor(seat, state.ctx.numMoves ?? 0)], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, state._stateID, table.id, playerID);
    };
  },
};

async function sit(table) {
  const steps = [-1, -1, -1, -1];
  const seats = [];
  let mover, wanted, arrived;
  for (const seat of steps.keys()) {
    await new Promise((connected) => {
      seats[seat] = CLIENTS[side](table, seat, (step, next) => {
        [steps[seat], mover] = [step, next];
        connected();
        if (steps.every((each) => each === wanted)) arrived();
      });
    });
  }
  return () =>
    new Promise((resolve) => {
      [wanted, arrived] = [steps[0] + 1, resolve];
      seats[mover]();
    });
}

async function play(moves, most, until) {
  const waits = [];
  const start = performance.now();
  await Promise.all(
    moves.map(async (move) => {
      for (let made = 0; made < most && performance.now() - start < until * 1000; made++) {
        const sent = performance.now();
        await move();
        waits.push(performance.now() - sent);
      }
    }),
  );
  const rate = (waits.length * 1000) / (performance.now() - start);
  waits.sort((a, b) => a - b);
  return { rate, p50: waits[waits.length >> 1], p99: waits[Math.floor(waits.length * 0.99)] };
}

async function main() {
  const moves = [];
  for (const table of tables) moves.push(await sit(table));
  if (idle) {
    console.log("ready");
    return;
  }
  await play(moves, warmMoves, seconds);
  console.log(JSON.stringify(await play(moves, mostMoves, seconds)));
  process.exit(0);
}
main();
