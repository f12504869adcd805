// Emscripten links this in. It passes each call of `tell_page` to the handlers that the program was started with.

addToLibrary({
  call_page__deps: ['$UTF8ToString'],
  call_page:
    /** @type {(name: number, text: number, textSize: number, bytes: number, size: number, number: number) => number} */
    (name, text, textSize, bytes, size, number) => {
      const handler = Module['handlers'][UTF8ToString(name)];
      return Number(handler(UTF8ToString(text, textSize), HEAPU8.subarray(bytes, bytes + size), number) ?? 0);
    },
});
