import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const AT_ONCE = 8;
/** A syntax tree takes some forty times the room of its text. */
const COLLECT_EVERY = 4 * 1024 * 1024;

/** Parses a few files at a time, on the parser's own threads, and keeps their trees from piling up. */
export class ParserPace {
  private running: Promise<void>[] = [];
  private characters = 0;

  async start(characters: number, parse: () => Promise<void>): Promise<void> {
    if (this.running.length >= AT_ONCE) await this.running.shift();
    const parsing = parse();
    // It is awaited in its turn, and must not count as unhandled until then.
    parsing.catch(() => undefined);
    this.running.push(parsing);
    this.characters += characters;
    if (this.characters < COLLECT_EVERY) return;
    this.characters = 0;
    await collectGarbage();
  }

  async finish(): Promise<void> {
    await Promise.all(this.running.splice(0));
  }
}

/** ast-grep cannot free a tree on request, and V8 does not see its size, so it feels no need to collect. */
async function collectGarbage(): Promise<void> {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  await setImmediate();
}
