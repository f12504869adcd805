// Hands the program the files that the user drops or chooses.

import { element, warn } from './elements.js';

/** @typedef {{path: string, file: File}} Arrival */

const mostBytes = 256 * 2 ** 20;
const mostFiles = 20_000;
// A game's folder also has sounds, code and history, which are of no use here.
const useful = /\.(json|jsonl|csv|tsv|lua|png|jpe?g|bmp|tm[xj]|ts[xj]|t[xj]|xml|world|tiled-project|ldtkl?|sok|xsb|slc|txt)$/i;

/** @param {string} path */
function isWanted(path) {
  return !path.includes('/') || (useful.test(path) && !path.includes('/.'));
}

/**
 * @param {FileSystemEntry} entry
 * @param {Arrival[]} found
 */
async function gather(entry, found) {
  const path = entry.fullPath.slice(1);
  if (found.length > mostFiles || path.includes('/.')) return;
  if (entry.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (entry);
    if (isWanted(path)) found.push({ path, file: await new Promise((done, fail) => source.file(done, fail)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const readSome = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const each of some) await gather(each, found);
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Arrival[]>}
 */
async function dropped(transfer) {
  // The list is emptied when the event ends, so all of it is read before anything is awaited.
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  /** @type {Arrival[]} */
  const found = [];
  for (const entry of entries) if (entry) await gather(entry, found);
  return found;
}

/**
 * @param {() => import('./program.js').Program} program
 * @returns {import('./program.js').Handlers}
 */
export function arrivalHandlers(program) {
  let count = 0;

  /** @param {Arrival[] | Promise<Arrival[]>} coming */
  async function handOver(coming) {
    try {
      const arrivals = await coming;
      if (arrivals.length > mostFiles || arrivals.reduce((sum, { file }) => sum + file.size, 0) > mostBytes)
        throw new RangeError('a page takes at most 256 MiB and 20,000 files at a time');
      if (arrivals.length === 0) throw new RangeError('there is no map, scene, script, recording or image among them');
      const inbox = `/tmp/inbox-${++count}`;
      for (const { path, file } of arrivals)
        program().send('put', `${inbox}/${path}`, new Uint8Array(await file.arrayBuffer()));
      program().send('arrive', inbox);
    } catch (error) {
      warn(`The files were not opened: ${error instanceof Error ? error.message : error}.`);
    }
    element('canvas', HTMLElement).focus();
  }

  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    handOver(dropped(event.dataTransfer));
  });
  const choosers = [element('#files', HTMLInputElement), element('#folder', HTMLInputElement)];
  for (const chooser of choosers) {
    chooser.onchange = () => {
      const chosen = [...(chooser.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      chooser.value = '';
      handOver(chosen.filter(({ path }) => isWanted(path)));
    };
  }
  return { choose_files: (_text, _bytes, folder) => choosers[folder].click() };
}
