// Emscripten links this in.

addToLibrary({
  use_page_context__deps: ['$GL'],
  use_page_context: () =>
    GL.makeContextCurrent(GL.registerContext(Module['context'], { majorVersion: 2, enableExtensionsByDefault: false })),
});
