export { renderMarkdown } from './markdown/render-markdown.js';
export { printable } from './printable.js';
export { renderSarif } from './sarif/render-sarif.js';
export { renderText, type TextOptions } from './text/render-text.js';
export { wrap } from './text/wrap.js';
export { renderMemories } from './memory/render-memories.js';
export { renderPlaybook } from './memory/render-playbook.js';
export { spendOf } from './wording/summary.js';
