export { buildChangedFile } from './changed-file.js';
export { exclusionByContent } from './exclusion/by-content.js';
export { exclusionByPath } from './exclusion/by-path.js';
export { exclude, EXCLUSIONS, exclusionWithoutHunks } from './exclusion/exclusions.js';
export type { FileVersions } from './file-versions.js';
export { preparePatch } from './patch/prepare-patch.js';
export { sendPatch, sendPreparedPatch } from './patch/send-patch.js';
export { isLanguage } from './snippet/names.js';
export { prepareSnippet, snippetTooLarge } from './snippet/prepare-snippet.js';
