// What Emscripten's shadowbox.js gives. exports.cpp defines the functions.

export type Handler = (text: string, bytes: Uint8Array, number: number) => number | boolean | void;

export interface Exports {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _program_receive(name: number, text: number, bytes: number, size: number, number: number): void;
  _program_input(type: number, which: number, place: number, x: number, y: number, bits: number, text: number): void;
  _program_turn(width: number, height: number, scale: number, isDamaged: boolean): number;
  _program_run_task(task: number): void;
}

export default function create(options: {
  handlers: Record<string, Handler>;
  context?: WebGL2RenderingContext;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Exports>;
