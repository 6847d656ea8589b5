import type { Exclusion, FileEntry } from '@precedent/contracts';
import { EXCLUSIONS } from './exclusions.js';

const TEXT_EXTENSIONS = new Set(
  `bash bat c cc cfg cjs clj cmd conf config cpp cs cshtml csproj css cts cxx dart env erl ex exs fs go gradle groovy
  h hpp hs htm html ini ipynb java js json jsx kt kts lua m md mjs mm mts php pl properties proto ps1 psd1 psm1 py r
  rb rc reg rs scala scss sh sql svelte swift tf toml ts tsx txt vb vbs vue xaml xml yaml yml zsh`.split(
    /\s+/,
  ),
);

export function isNamedLikeText(path: string): boolean {
  return TEXT_EXTENSIONS.has(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
}

/** For a file that holds NUL bytes. A script that does may run all the same, so it needed a review. */
export function exclusionOfBinary({ path, change }: Pick<FileEntry, 'path' | 'change'>): Exclusion {
  return change !== 'deleted' && isNamedLikeText(path) ? EXCLUSIONS.notText : EXCLUSIONS.binary;
}
