// The editor for a Lua script, which lies over the lines of the Source panel. It writes the script's file, which the program watches.

import { download, element } from './elements.js';

const millisecondsToSettle = 500;

export class ScriptEditor {
  #panel = element('#script', HTMLElement);
  #area = element('#script textarea', HTMLTextAreaElement);
  #program;
  #path = '';
  /** It is not 0 while what was typed has yet to be written. */
  #timer = 0;

  /** @param {() => import('./program.js').Program} program */
  constructor(program) {
    this.#program = program;
    this.#area.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.write(), millisecondsToSettle);
    };
    document.addEventListener('selectionchange', () => {
      const line = this.#area.value.slice(0, this.#area.selectionStart).split('\n').length;
      element('#line', HTMLElement).textContent = `Line ${line}. `;
    });
    this.#area.onkeydown = (event) => this.#takeKey(event);
    element('#download-script', HTMLElement).onclick = () => this.#download();
    element('#close-script', HTMLElement).onclick = () => {
      this.write();
      this.#path = '';
      this.#panel.hidden = true;
      element('canvas', HTMLElement).focus();
    };
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  open(path, bytes) {
    const text = new TextDecoder().decode(bytes);
    // The program is in mid-frame, and cannot be called until that is over.
    queueMicrotask(() => {
      const isNewer = path === this.#path && this.#timer !== 0;
      this.write();
      if (!isNewer) this.#area.value = text;
      this.#path = path;
      this.#area.setSelectionRange(0, 0);
    });
  }

  /**
   * @param {string} path Of the script that the Source panel shows, or nothing while that is covered or absent.
   * @param {number[]} area Its left, top, width and height, in the screen's pixels.
   */
  place(path, area) {
    const [left, top, width, height] = area.map((length) => `${length / devicePixelRatio}px`);
    Object.assign(this.#panel.style, { left, top, width, height });
    const isShown = path !== '' && path === this.#path;
    if (isShown !== this.#panel.hidden) return;
    queueMicrotask(() => {
      this.#panel.hidden = !isShown;
      (isShown ? this.#area : element('canvas', HTMLElement)).focus();
    });
  }

  /**
   * Shows a version that came from another tab or from the user's computer.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  follow(path, bytes) {
    if (path !== this.#path || this.#timer !== 0) return;
    const text = new TextDecoder().decode(bytes);
    if (text !== this.#area.value) this.#area.value = text;
  }

  /** Writes what has been typed, if that has not been done. */
  write() {
    if (this.#timer === 0) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#program().send('put', this.#path, this.#area.value);
    this.#program().send('store', '/');
  }

  #name() {
    return this.#path.slice(this.#path.lastIndexOf('/') + 1);
  }

  #download() {
    this.write();
    download(this.#name(), this.#area.value);
  }

  /**
   * Has the program take in what was typed, and then the key.
   * @param {KeyboardEvent} event
   */
  #passOn(event) {
    this.write();
    this.#program().send('keep');
    const canvas = element('canvas', HTMLElement);
    for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, event));
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.key === 's' && (event.ctrlKey || event.metaKey)) this.#download();
    // Unlike a change to the value, this can be undone.
    else if (event.key === 'Tab' && !event.shiftKey) document.execCommand('insertText', false, '  ');
    else if (event.key === 'Escape') element('canvas', HTMLElement).focus();
    else if (/^F\d$/.test(event.key)) this.#passOn(event);
    else return;
    event.preventDefault();
  }
}
