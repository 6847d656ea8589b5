export { hunkAt, linesOn, type NumberedLine } from './hunks.js';
export { holdsOmission, omissionOf } from './omission.js';
export { checkPatchSize, parsePatch } from './patch/parse-patch.js';
export type { Patch, PatchFile } from './patch/patch.js';
export { decodeStrictly, decodeText, isGarbled, splitLines, type DecodedText } from './text.js';
