const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  { files: ['**/page/*.js'], languageOptions: { globals: globals.browser } },
  // Emscripten gives its libraries these names.
  {
    files: ['**/imports.js'],
    languageOptions: { globals: { addToLibrary: 'readonly', Module: 'readonly', UTF8ToString: 'readonly', HEAPU8: 'readonly', GL: 'readonly' } },
  },
];
