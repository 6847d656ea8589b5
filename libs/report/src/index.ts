export { renderMarkdown } from './markdown/render-markdown.js';
export { printable } from './printable.js';
export { renderSarif } from './sarif/render-sarif.js';
export { renderText, type TextOptions } from './text/render-text.js';
export { wrap } from './text/wrap.js';
