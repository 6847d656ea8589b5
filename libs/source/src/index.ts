export { type Language, languageOf } from './language.js';
export { type Definition, enclosing } from './outline/definition.js';
export { outline } from './outline/outline.js';
export type { Signal } from './signals/catalogue.js';
export { signalsOf } from './signals/signals.js';
export { diffText } from './units/diff-text.js';
export { splitIntoUnits, type Unit } from './units/split.js';
