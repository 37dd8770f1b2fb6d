// Runs in a worker thread. If Python dies while a plugin is in an endless loop, nothing else can
// end this process.

import { workerData as parentId } from "node:worker_threads";

const firstParent = process.ppid;

function isOrphan() {
  try {
    process.kill(parentId, 0);
  } catch {
    return true;
  }
  // A dead process keeps its id until it is reaped, but its children pass to another at once.
  return process.ppid !== firstParent;
}

setInterval(() => isOrphan() && process.kill(process.pid, "SIGKILL"), 500);
