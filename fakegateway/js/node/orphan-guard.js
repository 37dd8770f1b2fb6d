// Runs in a worker thread. If Python dies while a plugin is in an endless loop, nothing else can
// end this process.

import { workerData as parentId } from "node:worker_threads";

setInterval(() => {
  try {
    process.kill(parentId, 0);
  } catch {
    process.kill(process.pid, "SIGKILL");
  }
}, 500);
