// The load for `table_speed.py`, which passes a plan on standard input and reads one JSON result.
// Each table plays one move at a time. A move's latency ends when the last of its sockets has parsed the update.
const { readFileSync } = require("node:fs");
const { randomUUID } = require("node:crypto");
const WebSocket = require("ws");

const plan = JSON.parse(readFileSync(0, "utf8"));

function sit(table, seat) {
  return new Promise((seated, failed) => {
    const socket = new WebSocket(plan.url);
    let last = 0;
    socket.on("error", failed);
    socket.on("open", () => socket.send(JSON.stringify({ type: "hello", key: seat.key })));
    socket.on("message", (data) => {
      const message = JSON.parse(data.toString());
      if (message.type === "welcome") {
        last = message.n;
        seated(socket);
      } else if (message.type === "update") {
        if (message.n !== ++last) throw new Error("An update was missed.");
        table.bytes += data.length;
        if (--table.unseen === 0) table.seenByAll();
      } else if (!["ack", "presence", "requests"].includes(message.type)) {
        throw new Error(data.toString());
      }
    });
  });
}

function move(table) {
  const turn = table.moves++;
  const seat = turn % table.seats.length;
  const commands = table.seats[seat].commands;
  const command = commands[Math.floor(turn / table.seats.length) % commands.length];
  return new Promise((seenByAll) => {
    Object.assign(table, { seenByAll, unseen: table.seats.length });
    table.sockets[seat].send(JSON.stringify({ type: "order", id: randomUUID(), command }));
  });
}

async function main() {
  const tables = plan.tables.map((seats) => ({ seats, sockets: [], moves: 0, bytes: 0 }));
  for (const table of tables) {
    for (const seat of table.seats) table.sockets.push(await sit(table, seat));
  }
  await Promise.all(
    tables.map(async (table) => {
      while (table.moves < plan.warm_up / tables.length) await move(table);
      table.bytes = 0;
    }),
  );
  console.log("started");
  const latencies = [];
  const start = performance.now();
  await Promise.all(
    tables.map(async (table) => {
      while (performance.now() - start < plan.seconds * 1000) {
        const sent = performance.now();
        await move(table);
        latencies.push(performance.now() - sent);
      }
    }),
  );
  const seconds = (performance.now() - start) / 1000;
  const bytes = tables.reduce((sum, table) => sum + table.bytes, 0);
  console.log(JSON.stringify({ seconds, bytes, latencies }));
  for (const table of tables) for (const socket of table.sockets) socket.close();
}

main();
