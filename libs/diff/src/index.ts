export { hunkAt, linesOn, numberLines, type NumberedLine } from './hunks.js';
export { holdsOmission, isNotebook, omissionOf, OMITTED_LINE } from './omission.js';
export { checkPatchSize, parsePatch } from './parse-patch.js';
export type { Patch, PatchCommit, PatchFile } from './patch/patch.js';
export { decodeStrictly, decodeText, isGarbled, splitLines, type DecodedText } from './text.js';
