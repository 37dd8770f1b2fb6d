// JSON lines to and from Python. Blocking, so that a plugin's synchronous calls can use it too.

import { readSync, writeSync } from "node:fs";

const buffer = Buffer.allocUnsafe(1 << 16);

/** Python sends one ASCII line and then waits, so a read never runs into the next line. */
export function receive() {
  let line = "";
  while (!line.endsWith("\n")) {
    const size = readSync(0, buffer);
    if (size === 0) process.exit(0);
    line += buffer.toString("latin1", 0, size);
  }
  return line;
}

/** @param {string} line */
export function send(line) {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}
