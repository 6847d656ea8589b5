import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const AT_ONCE = 8;
/** A syntax tree takes some forty times the room of its text. */
const COLLECT_EVERY = 512 * 1024;
/** A full collection costs as much as all that is known so far, so most are of the young objects alone. */
const MINOR_PER_MAJOR = 64;

/** Parses a few files at a time, on the parser's own threads, and keeps their trees from piling up. */
export class ParserPace {
  private running: Promise<void>[] = [];
  private characters = 0;
  private collections = 0;

  async start(characters: number, parse: () => Promise<void>): Promise<void> {
    if (this.running.length >= AT_ONCE) await this.running.shift();
    const parsing = parse();
    // It is awaited in its turn, and must not count as unhandled until then.
    parsing.catch(() => undefined);
    this.running.push(parsing);
    this.characters += characters;
    if (this.characters < COLLECT_EVERY) return;
    this.characters = 0;
    // A tree that is in use at a collection grows old, and would wait for a full one.
    await this.finish();
    await collectGarbage(++this.collections % MINOR_PER_MAJOR === 0 ? 'major' : 'minor');
  }

  async finish(): Promise<void> {
    await Promise.all(this.running.splice(0));
  }
}

/** ast-grep cannot free a tree on request, and V8 does not see its size, so it feels no need to collect. */
async function collectGarbage(type: 'major' | 'minor'): Promise<void> {
  setFlagsFromString('--expose-gc');
  runInNewContext(`gc({ type: '${type}' })`);
  await setImmediate();
}
