// Turns the browser's events into the editor's. The numbers are those of editor/widgets/input.hpp.

import { element } from './elements.js';

/** @typedef {import('./program.js').Program} Program */

const type = { keyDown: 0, keyRepeat: 1, keyUp: 2, text: 3, pointer: 4, buttonDown: 5, buttonUp: 6, wheel: 7, focusLost: 8, pad: 11 };

const namedKeys = ['Escape', 'Enter', 'Tab', 'Backspace', 'Insert', 'Delete', 'ArrowRight', 'ArrowLeft', 'ArrowDown',
  'ArrowUp', 'PageUp', 'PageDown', 'Home', 'End'];
/** @type {Record<string, string>} */
const signs = { Space: ' ', Period: '.', Comma: ',', Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']',
  Semicolon: ';', Quote: "'", Slash: '/', Backslash: '\\', Backquote: '`', NumpadAdd: '+', NumpadSubtract: '-' };

/**
 * The key in the same place on a US keyboard, or 0.
 * @param {KeyboardEvent} event
 */
function placeOf({ key, code }) {
  if (namedKeys.includes(key)) return 256 + namedKeys.indexOf(key);
  const number = Number(key.match(/^F(\d+)$/)?.[1]);
  if (number <= 12) return 289 + number;
  return (signs[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1])?.charCodeAt(0) ?? 0;
}

/**
 * The key that shortcuts see: the letter or sign that it types. One that has neither goes by its place.
 * @param {KeyboardEvent} event
 */
function labelOf(event) {
  const isDigit = event.code.startsWith('Digit') && !event.ctrlKey;
  return !isDigit && /^[a-z.,=+-]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0) : placeOf(event);
}

/**
 * A Mac's Command counts as Ctrl. AltGr, which Windows reports as Ctrl with Alt, is neither.
 * @param {KeyboardEvent | MouseEvent} event
 */
function modifiersOf(event) {
  if (event.getModifierState('AltGraph')) return event.shiftKey ? 2 : 0;
  return (event.ctrlKey || event.metaKey ? 1 : 0) | (event.shiftKey ? 2 : 0) | (event.altKey ? 4 : 0);
}

/**
 * Reloading, choosing a tab, the full screen and the developer's tools stay the browser's. So does pasting, which
 * comes back as an event with the text.
 * @param {KeyboardEvent} event
 */
function isForTheBrowser(event) {
  const withCtrl = event.ctrlKey || event.metaKey;
  return /^F1[12]$/.test(event.key) || (withCtrl && /^([rvl0-9]|Tab|Page.*)$/i.test(event.key));
}

/**
 * @param {Program} program
 * @param {HTMLElement[]} targets
 */
function listenToKeys(program, targets) {
  /** @type {Map<string, {which: number, place: number}>} As each was when it went down. */
  const held = new Map();
  for (const target of targets) {
    target.addEventListener('keydown', (event) => {
      if (event.isComposing || event.key === 'Unidentified' || event.key === 'Process') return;
      const bits = modifiersOf(event);
      const key = { which: labelOf(event), place: placeOf(event) };
      held.set(event.code, key);
      program.input(event.repeat ? type.keyRepeat : type.keyDown, { ...key, bits });
      // A Mac types signs with Option, which then is no shortcut.
      const isShortcut = (bits & 1) !== 0 || (event.altKey && event.code === `Key${event.key.toUpperCase()}`);
      if ([...event.key].length === 1 && !isShortcut) program.input(type.text, { text: event.key, bits: bits & 2 });
      if (!isForTheBrowser(event) && event.key !== 'Dead') event.preventDefault();
    });
    target.addEventListener('keyup', (event) => {
      // A Mac does not report the keys that went up while Command was down.
      for (const code of event.key === 'Meta' ? [...held.keys()] : [event.code]) {
        program.input(type.keyUp, { ...held.get(code), bits: modifiersOf(event) });
        held.delete(code);
      }
      if (event.key === 'Alt') event.preventDefault();
    });
    target.addEventListener('blur', (event) => {
      if (!targets.some((other) => other === event.relatedTarget)) program.input(type.focusLost);
    });
  }
  addEventListener('paste', (event) => {
    if (!targets.some((target) => target === document.activeElement)) return;
    program.send('paste', event.clipboardData?.getData('text/plain'));
    event.preventDefault();
  });
}

/**
 * @param {Program} program
 * @param {HTMLInputElement} field
 */
function listenToComposing(program, field) {
  const take = () => {
    if (field.value) program.input(type.text, { text: field.value });
    field.value = '';
  };
  field.addEventListener('compositionend', take);
  field.addEventListener('input', (event) => event instanceof InputEvent && !event.isComposing && take());
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} drawNow
 */
function listenToPointers(program, canvas, drawNow) {
  let buttons = 0;
  /** @param {PointerEvent} event */
  const take = (event) => {
    if (!event.isPrimary) return;
    const bits = modifiersOf(event);
    const area = canvas.getBoundingClientRect();
    const scale = canvas.width / area.width;
    program.input(type.pointer, { x: (event.clientX - area.x) * scale, y: (event.clientY - area.y) * scale, bits });
    // The panels must have seen the pointer over them before it presses, and a finger comes from nowhere.
    if (event.type === 'pointerdown') drawNow();
    for (const which of [0, 1, 2]) {
      const bit = 1 << which;
      if ((buttons ^ event.buttons) & bit) program.input(event.buttons & bit ? type.buttonDown : type.buttonUp, { which, bits });
    }
    buttons = event.buttons;
  };
  canvas.addEventListener('pointerdown', (event) => {
    if (document.activeElement !== element('#typing', HTMLElement)) canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    take(event);
  });
  canvas.addEventListener('pointermove', take);
  canvas.addEventListener('pointerup', take);
  canvas.addEventListener('pointercancel', () => {
    buttons = 0;
    program.input(type.focusLost);
  });
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType === 'mouse') program.input(type.pointer, { x: -1e6, y: -1e6 });
  });
  canvas.addEventListener('mousedown', (event) => event.preventDefault());
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    const notch = [100, 3, 1][event.deltaMode];
    program.input(type.wheel, { x: -event.deltaX / notch, y: -event.deltaY / notch, bits: modifiersOf(event) });
    event.preventDefault();
  }, { passive: false });
}

/**
 * A gamepad sends no events, so it is looked at on every frame while one is plugged in.
 * @param {Program} program
 */
function listenToGamepads(program) {
  let before = 0;
  let isLooking = false;
  const look = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    let which = 0;
    for (const { buttons, axes: [x, y] } of document.hasFocus() ? pads : []) {
      /** @param {number} button */
      const is = (button) => buttons[button]?.pressed;
      const held = [is(12) || y < -0.5, is(13) || y > 0.5, is(14) || x < -0.5, is(15) || x > 0.5, is(0), is(1) || is(2), is(4), is(9)];
      held.forEach((down, bit) => (which |= down ? 1 << bit : 0));
    }
    if (which !== before) program.input(type.pad, { which });
    before = which;
    isLooking = pads.length > 0;
    if (isLooking) requestAnimationFrame(look);
  };
  addEventListener('gamepadconnected', () => isLooking || look());
}

/**
 * @param {Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} drawNow
 */
export function listen(program, canvas, drawNow) {
  const field = element('#typing', HTMLInputElement);
  listenToKeys(program, [canvas, field]);
  listenToComposing(program, field);
  listenToPointers(program, canvas, drawNow);
  listenToGamepads(program);
}

/**
 * While one of the program's text fields has the keyboard, so has a real one, for input methods and on-screen keyboards.
 * @param {boolean} isTyping
 */
export function showTyping(isTyping) {
  const pair = [element('canvas', HTMLElement), element('#typing', HTMLElement)];
  const [from, to] = isTyping ? pair : pair.reverse();
  if (document.activeElement === from) queueMicrotask(() => to.focus({ preventScroll: true }));
}
