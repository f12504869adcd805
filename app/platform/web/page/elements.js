// The parts of the page outside the canvas.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function element(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${selector}`);
  return found;
}

/**
 * Covers the page, for when the program cannot go on.
 * @param {string} words
 */
export function giveUp(words) {
  element('#cover', HTMLElement).hidden = false;
  element('#cover progress', HTMLElement).hidden = true;
  element('#cover p', HTMLElement).textContent = words;
}

/**
 * Shows a line above the program until it is closed.
 * @param {string} words
 */
export function warn(words) {
  const bar = element('#warning', HTMLElement);
  bar.hidden = false;
  element('#warning span', HTMLElement).textContent = words;
  element('#warning button', HTMLElement).onclick = () => {
    bar.hidden = true;
    element('canvas', HTMLElement).focus();
  };
}

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
export function download(name, content) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content.slice()], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt('This browser did not let the page copy. Copy this yourself:', text);
  }
}
