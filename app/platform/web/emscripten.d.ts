// The names that Emscripten gives to the two imports.js.

declare function addToLibrary(functions: object): void;
declare function UTF8ToString(address: number, size?: number): string;
declare const HEAPU8: Uint8Array;
declare const Module: Parameters<typeof import('./page/shadowbox.js').default>[0];
declare const GL: {
  registerContext(context: WebGL2RenderingContext | undefined, attributes: object): number;
  makeContextCurrent(handle: number): void;
};
