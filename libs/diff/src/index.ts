export { hunkAt, linesOn, type NumberedLine } from './hunks.js';
export { checkPatchSize, parsePatch } from './patch/parse-patch.js';
export type { Patch, PatchFile } from './patch/patch.js';
export { decodeText, splitLines, type DecodedText } from './text.js';
