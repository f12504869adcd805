// Gives the program its turns: at the screen's pace while it has something to draw, and otherwise when it asks.

export class Frames {
  #canvas;
  #program;
  #frame = 0;
  #timer = 0;
  #scale = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./program.js').Program} program
   */
  constructor(canvas, program) {
    this.#canvas = canvas;
    this.#program = program;
    new ResizeObserver(() => this.turn()).observe(canvas);
  }

  wake() {
    this.#frame ||= requestAnimationFrame(() => this.turn());
  }

  turn() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
    const isDamaged = this.#fit();
    const seconds = this.#program.turn(this.#canvas, this.#scale, isDamaged);
    // A timer and then a frame would come late for what is nearly due.
    const early = seconds * 1000 - 16;
    if (early <= 0) this.wake();
    else this.#timer = setTimeout(() => this.wake(), early);
  }

  /** Gives the canvas one pixel for each of the screen's. Returns whether that changed anything. */
  #fit() {
    const area = this.#canvas.getBoundingClientRect();
    const [width, height] = [area.width, area.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    const scale = Math.min(Math.max(Math.round(devicePixelRatio * 4) / 4, 0.75), 4);
    if (width === this.#canvas.width && height === this.#canvas.height && scale === this.#scale) return false;
    this.#canvas.width = width;
    this.#canvas.height = height;
    this.#scale = scale;
    return true;
  }
}
