// Changes to real files that no cache has seen: each renames calls and members on lines of its own.
import { seeded } from '../synthetic.js';

/** The stub raises a finding on each line that holds this. */
export const PLANTED = 'Unchecked';
const FINDINGS = 3;
/** Each line is removed and added, so a file gets 30 changed lines. */
const PLACES = 3;
const LINES_AT_A_PLACE = 5;
const TRIES = 5;
const WORDS = ['Async', 'Safely', 'Once', 'Later', 'Fast', 'Lazy', 'Strict', 'Local', 'Shared', 'Raw'];

const NAME =
  /(?<=\.)[A-Za-z_]\w{2,}|\b(?!(?:if|for|while|switch|catch|func|function|return|async)\b)\w{3,}(?=\()/;
const NOT_CODE = /^\s*(#|\/\/|\/?\*|import\b|from\b|export .* from\b)/;

const renamableIn = (lines) =>
  lines.flatMap((line, at) => (NAME.test(line) && !NOT_CODE.test(line) ? at : []));

export class Changes {
  #random = seeded(7);
  #unused = [];
  #made = 0;

  constructor(sources) {
    this.files = sources
      .map((source) => ({ ...source, renamable: renamableIn(source.lines) }))
      .filter(({ renamable }) => renamable.length >= 2 * PLACES * LINES_AT_A_PLACE);
  }

  /** Lines by path. Files come round again only after all have had their turn. */
  next(count) {
    if (this.files.length < count)
      throw new Error(`The repository needs ${count} files of some length, and has ${this.files.length}.`);
    if (this.#unused.length < count) this.#unused = [...this.files];
    const files = Array.from(
      { length: count },
      () => this.#unused.splice(this.#below(this.#unused.length), 1)[0],
    );
    return new Map(files.map((file, at) => [file.path, this.#edit(file, PLACES, at < FINDINGS)]));
  }

  /** What a later push does: it edits one place in one of the change's files. */
  amended(change) {
    const path = [...change.keys()][this.#below(change.size)];
    const lines = change.get(path);
    const renamable = renamableIn(lines).filter((at) => !lines[at].includes(PLANTED));
    return new Map([[path, this.#edit({ lines, renamable }, 1, false)]]);
  }

  #edit({ lines, renamable }, places, plant) {
    const edited = [...lines];
    const suffix = `${WORDS[this.#below(WORDS.length)]}${++this.#made}`;
    const share = Math.floor(renamable.length / places);
    for (let place = 0; place < places; place++) {
      // Of a few tries, the one whose lines lie closest together.
      const spanOf = (first) => renamable[first + LINES_AT_A_PLACE - 1] - renamable[first];
      const [start] = Array.from(
        { length: TRIES },
        () => place * share + this.#below(share - LINES_AT_A_PLACE + 1),
      ).sort((a, b) => spanOf(a) - spanOf(b));
      for (const [n, at] of renamable.slice(start, start + LINES_AT_A_PLACE).entries())
        edited[at] = edited[at].replace(NAME, `$&${plant && place + n === 0 ? PLANTED : ''}${suffix}`);
    }
    return edited;
  }

  #below(limit) {
    return Math.floor(this.#random() * limit);
  }
}
