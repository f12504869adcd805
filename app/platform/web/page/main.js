// Loads the program, and joins it to the page.

import { arrivalHandlers } from './arrivals.js';
import { copy, download, element, giveUp, warn } from './elements.js';
import { Frames } from './frames.js';
import { listen, showTyping } from './input.js';
import { instantiate, Program } from './program.js';
import { ScriptEditor } from './script_editor.js';
import { Storage } from './storage.js';
import { taskHandlers } from './tasks.js';

// In the order of ImGuiMouseCursor.
const cursors = ['default', 'text', 'move', 'ns-resize', 'ew-resize', 'nesw-resize', 'nwse-resize', 'pointer'];
const reloadAdvice = 'Reload the page: this browser has kept your work, but for its last second or two.';

async function compile() {
  const response = await fetch(new URL('shadowbox.wasm', import.meta.url));
  if (!response.ok || !response.body) throw new Error(`shadowbox.wasm: the server answered ${response.status}`);
  const bar = element('#cover progress', HTMLProgressElement);
  const counted = response.body.pipeThrough(new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  }));
  return WebAssembly.compileStreaming(new Response(counted, { headers: { 'Content-Type': 'application/wasm' } }));
}

/** @param {unknown} error */
function explain(error) {
  console.error(error);
  // The one exception that the program leaves uncaught is std::bad_alloc.
  const lacksMemory = !(error instanceof Error) || /memory|allocation/i.test(error.message);
  giveUp(`${lacksMemory ? 'This tab ran out of memory.' : `Shadowbox stopped: ${error}.`} ${reloadAdvice}`);
}

/** What this tab had open before a reload. It is in the history's entry, which belongs to the tab. */
function lastPlace() {
  return /** @type {{source: string, autosave: string, edits: number}} */ ({ source: '', autosave: '', edits: 0, ...history.state });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {import('./program.js').Handlers}
 */
function windowHandlers(canvas) {
  let drawn = 0;
  return {
    drawn(title, _, cursor) {
      if (document.title !== title) document.title = title;
      canvas.style.cursor = cursors[cursor] ?? 'default';
      if (++drawn > 1) return;
      element('#cover', HTMLElement).hidden = true;
      performance.mark('first frame');
    },
    typing: (_text, _bytes, isTyping) => showTyping(isTyping !== 0),
    copy: (text) => queueMicrotask(() => copy(text)),
    download,
    warn,
    show_link: (link) => history.replaceState(history.state, '', location.pathname + location.search + (link && `#${link}`)),
    note_place(source, bytes, edits) {
      const place = { source, autosave: new TextDecoder().decode(bytes), edits };
      if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, '');
    },
  };
}

async function main() {
  const canvas = element('canvas', HTMLCanvasElement);
  const context = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!context) {
    return giveUp('Shadowbox draws with WebGL 2, which this browser does not offer. Turn on graphics acceleration in its '
      + 'settings, or try a current Chrome, Edge, Firefox or Safari.');
  }
  element('#cover p', HTMLElement).textContent = 'Loading…';
  const code = await compile();

  const storage = new Storage();
  const storing = storage.handlers();
  const scripts = new ScriptEditor(() => program);
  /** @type {Frames | undefined} */
  let frames = undefined;
  let report = '';
  const exports = await instantiate(code, {
    ...windowHandlers(canvas),
    ...taskHandlers(code, () => program),
    ...arrivalHandlers(() => program),
    ...storing,
    store(path, bytes, time) {
      storing.store(path, bytes, time);
      scripts.follow(path, bytes);
    },
    edit_script: (path, bytes) => scripts.open(path, bytes),
    place_script: (path, area) => scripts.place(path, JSON.parse(new TextDecoder().decode(area))),
    report: (json) => void (report = json),
  }, context);
  /** @type {Program} */
  const program = new Program(exports, () => frames?.wake(), explain);

  const { source, autosave, edits } = lastPlace();
  await storage.open(autosave, ({ path, bytes, time }) => {
    program.send(bytes ? 'restore' : 'forget', path, bytes, time);
    if (bytes) scripts.follow(path, bytes);
  });
  program.send('start', location.origin + location.pathname);
  program.send('begin', location.hash.slice(1), `${autosave}\n${source}`, edits);
  frames = new Frames(canvas, program);
  listen(program, canvas, () => frames?.turn());
  canvas.focus();

  const keepWork = () => {
    scripts.write();
    program.send('keep');
    storage.storeUnsaved();
  };
  addEventListener('beforeunload', keepWork);
  document.addEventListener('visibilitychange', () => document.hidden && keepWork());
  addEventListener('hashchange', () => location.hash && program.send('link', location.hash.slice(1)));
  canvas.addEventListener('webglcontextlost', () => {
    keepWork();
    giveUp(`The browser took the graphics away from this tab, perhaps for lack of memory. ${reloadAdvice}`);
  });
  // For tests that drive the page. It is no part of the stable interface.
  Object.assign(window, { shadowboxReport: () => (program.send('report'), JSON.parse(report)) });
}

main().catch((error) => {
  const lacksMemory = error instanceof RangeError;
  giveUp(lacksMemory ? 'There is not enough memory to start. Close other tabs, and reload.' : `Shadowbox could not start: ${error}`);
});
