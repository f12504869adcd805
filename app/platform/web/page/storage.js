// Keeps the program's files in IndexedDB, and passes each change on to the other tabs. A tab's unsaved work is in a
// folder of its own, which it holds a lock on, and which no other tab is given until that tab has gone.

import { warn } from './elements.js';

/** @typedef {{path: string, bytes?: Uint8Array, time?: number}} Change A file with no bytes has gone. */

// Two copies of Shadowbox on one host keep their files apart.
const name = `shadowbox ${new URL('.', import.meta.url).pathname}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} path */
function unsavedFolderOf(path) {
  return path.match(/^\/shadowbox\/state\/recovery\/[^/]+/)?.[0];
}

// Plain HTTP has no locks. Another tab's work is then offered too, and that tab stores it again when it is left.
const locks = /** @type {LockManager | undefined} */ (navigator.locks);

/**
 * Whether a living tab holds the folder's lock.
 * @param {string} folder
 * @param {boolean} wasOurs The page from before a reload may not have let go yet.
 */
async function isHeld(folder, wasOurs) {
  const options = wasOurs ? { signal: AbortSignal.timeout(500) } : { ifAvailable: true };
  return locks?.request(name + folder, { mode: 'shared', ...options }, (lock) => lock === null).catch(() => true);
}

/** @param {unknown} cause */
function warnOfLoss(cause) {
  warn(`This browser is not keeping your work (${cause}). Save it before you leave: saving downloads a file.`);
}

export class Storage {
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs = new BroadcastChannel(name);
  /** @type {Change[]} */
  #changes = [];
  /** @type {Map<string, Change>} */
  #unsaved = new Map();

  /**
   * Gives `take` each stored file, and from then on each change that another tab makes.
   * @param {string} ownFolder Where this tab's unsaved work was before a reload.
   * @param {(change: Change) => void} take
   */
  async open(ownFolder, take) {
    /** @type {Change[]} */
    const meanwhile = [];
    this.#tabs.onmessage = (event) => meanwhile.push(event.data);
    try {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: 'path' });
      this.#database = await settled(opening);
      /** @type {Change[]} */
      const files = await settled(this.#database.transaction('files').objectStore('files').getAll());
      const others = new Set(files.map((file) => unsavedFolderOf(file.path)));
      for (const folder of others) {
        if (!folder || !(await isHeld(folder, folder === ownFolder))) others.delete(folder);
      }
      files.filter((file) => !others.has(unsavedFolderOf(file.path))).forEach(take);
    } catch (error) {
      warnOfLoss(error);
    }
    meanwhile.forEach(take);
    this.#tabs.onmessage = (event) => take(event.data);
  }

  /** @returns {import('./program.js').Handlers} */
  handlers() {
    return {
      store: (path, bytes, time) => this.#change({ path, bytes: bytes.slice(), time }),
      unstore: (path) => this.#change({ path }),
      lock: (folder) => void locks?.request(name + folder, () => new Promise(() => {})),
    };
  }

  /** Stores all of this tab's unsaved work, changed or not. */
  storeUnsaved() {
    [...this.#unsaved.values()].forEach((change) => this.#change(change));
  }

  /** @param {Change} change */
  #change(change) {
    if (!unsavedFolderOf(change.path)) this.#tabs.postMessage(change);
    else if (change.bytes) this.#unsaved.set(change.path, change);
    else this.#unsaved.delete(change.path);
    if (this.#changes.push(change) === 1) queueMicrotask(() => this.#commit());
  }

  // What the program changed in one turn is stored whole, or not at all.
  #commit() {
    const changes = this.#changes.splice(0);
    if (!this.#database) return;
    try {
      const transaction = this.#database.transaction('files', 'readwrite');
      transaction.onabort = () => warnOfLoss(transaction.error);
      const files = transaction.objectStore('files');
      for (const change of changes) {
        if (change.bytes) files.put(change);
        else files.delete(change.path);
      }
      transaction.commit();
    } catch (error) {
      warnOfLoss(error);
    }
  }
}
