// Runs each of the program's background tasks in a worker of its own, which starts with a copy of its memory.

/**
 * @param {WebAssembly.Module} code
 * @param {() => import('./program.js').Program} program
 * @returns {import('./program.js').Handlers}
 */
export function taskHandlers(code, program) {
  /** @type {Map<number, {worker: Worker, keepGoing: string}>} */
  const running = new Map();

  /** @param {number} task */
  function cancel(task) {
    URL.revokeObjectURL(running.get(task)?.keepGoing ?? '');
  }

  /** @param {number} task */
  function end(task) {
    cancel(task);
    running.get(task)?.worker.terminate();
    running.delete(task);
  }

  /**
   * @param {number} task
   * @param {number} size
   */
  function fork(task, size) {
    /** @param {{topic: string, bytes?: Uint8Array}} message */
    const receive = ({ topic, bytes }) => program().send('task', topic, bytes, task);
    try {
      // A busy worker hears no messages, but it can ask whether an address still loads.
      const keepGoing = URL.createObjectURL(new Blob());
      const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
      running.set(task, { worker, keepGoing });
      worker.onmessage = (event) => receive(event.data);
      worker.onerror = () => receive({ topic: 'finished' });
      const memory = program().memory.slice(0, size);
      worker.postMessage({ code, memory, task, keepGoing }, [memory.buffer]);
    } catch {
      queueMicrotask(() => receive({ topic: 'finished' }));
    }
  }

  return {
    fork: (task, _, size) => fork(Number(task), size),
    cancel_task: (_text, _bytes, task) => cancel(task),
    end_task: (_text, _bytes, task) => end(task),
  };
}
