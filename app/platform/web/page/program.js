// Starts the WebAssembly, and calls it.

import create from './shadowbox.js';

/** @typedef {import('./shadowbox.js').Exports} Exports */
/** @typedef {Record<string, import('./shadowbox.js').Handler>} Handlers */

/**
 * @param {WebAssembly.Module} code
 * @param {Handlers} handlers What the program's `tell_page` calls.
 * @param {WebGL2RenderingContext} [context]
 * @returns {Promise<Exports>}
 */
export function instantiate(code, handlers, context) {
  return new Promise((resolve, reject) => {
    create({
      handlers,
      context,
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(code, imports).then(done).catch(reject),
    }).then(resolve, reject);
  });
}

export class Program {
  #exports;
  #after;
  #fail;
  #hasFailed = false;

  /**
   * @param {Exports} exports
   * @param {() => void} after Follows each message and each event.
   * @param {(error: unknown) => void} fail Is told once if the program stops. It is not called again after that.
   */
  constructor(exports, after, fail) {
    this.#exports = exports;
    this.#after = after;
    this.#fail = fail;
  }

  get memory() {
    return this.#exports.HEAPU8;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Uint8Array | string} content
   * @param {number} number
   */
  send(name, text = '', content = '', number = 0) {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    this.#call([name, text, bytes], ([a, b, c]) => this.#exports._program_receive(a, b, c, bytes.length, number));
    this.#after();
  }

  /**
   * @param {number} type
   * @param {{which?: number, place?: number, x?: number, y?: number, bits?: number, text?: string}} event
   */
  input(type, { which = 0, place = 0, x = 0, y = 0, bits = 0, text = '' } = {}) {
    this.#call([text], ([address]) => this.#exports._program_input(type, which, place, x, y, bits, address));
    this.#after();
  }

  /**
   * Draws a frame if one is due, and returns how many seconds may pass before the next turn.
   * @param {HTMLCanvasElement} canvas
   * @param {number} scale
   * @param {boolean} isDamaged
   */
  turn(canvas, scale, isDamaged) {
    return this.#call([], () => this.#exports._program_turn(canvas.width, canvas.height, scale, isDamaged)) ?? 3600;
  }

  /**
   * @template T
   * @param {(string | Uint8Array)[]} values Each is copied into the program's memory, with a zero after it.
   * @param {(addresses: number[]) => T} use
   */
  #call(values, use) {
    if (this.#hasFailed) return undefined;
    try {
      const addresses = values.map((value) => {
        const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
        const address = this.#exports._malloc(bytes.length + 1);
        if (address === 0) throw new RangeError('out of memory');
        this.memory.set(bytes, address);
        this.memory[address + bytes.length] = 0;
        return address;
      });
      const result = use(addresses);
      addresses.forEach((address) => this.#exports._free(address));
      return result;
    } catch (error) {
      this.#hasFailed = true;
      this.#fail(error);
      return undefined;
    }
  }
}
