// Runs one background task. tasks.js starts it.

import { instantiate } from './program.js';

const millisecondsBetweenLooks = 50;

/** @param {string} address */
function loads(address) {
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** @param {MessageEvent<{code: WebAssembly.Module, memory: Uint8Array, task: number, keepGoing: string}>} event */
onmessage = async ({ data: { code, memory, task, keepGoing } }) => {
  let toldAt = -Infinity;
  let lookedAt = performance.now();
  let isCancelled = false;
  try {
    const program = await instantiate(code, {
      send(topic, bytes) {
        if (topic === 'progress' && performance.now() - toldAt < millisecondsBetweenLooks) return;
        toldAt = performance.now();
        const own = bytes.slice();
        postMessage({ topic, bytes: own }, { transfer: [own.buffer] });
      },
      is_cancelled() {
        if (isCancelled || performance.now() - lookedAt < millisecondsBetweenLooks) return isCancelled;
        isCancelled = !loads(keepGoing);
        lookedAt = performance.now();
        return isCancelled;
      },
    });
    program._malloc(memory.length); // This makes the memory large enough.
    program.HEAPU8.set(memory);
    program._program_run_task(task);
  } finally {
    postMessage({ topic: 'finished' });
  }
};
