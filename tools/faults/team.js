import { flawed } from './world.js';

/** Few enough that the review cache is hit. */
const KINDS_OF_CODE = 12;

export const commentsOfBot = (pull) => pull.stored.filter(({ by }) => by === 'bot');
export const findingsOn = (pull) => commentsOfBot(pull).filter(({ place, parent }) => place && !parent);
const findingIdOf = ({ body }) => /`([0-9a-f]{12})`/.exec(body)[1];

/** People at work. Each step causes one webhook, and notes what the product owes for it. */
export class Team {
  /** By pull request: the paths that must each get a finding, and the rules that must each get a reply. */
  owed = new Map();
  verdicts = [];
  #judged = new Set();
  #steps = 0;

  constructor(host, cluster, random) {
    this.host = host;
    this.cluster = cluster;
    this.random = random;
  }

  async step() {
    const { random } = this;
    const step = ++this.#steps;
    const deed = random.pick([
      'open',
      'open',
      'open',
      'open',
      'push',
      'push',
      'judge',
      'judge',
      'judge',
      'teach',
    ]);
    // Half of the work is in one repository, so that events have to take turns.
    const repository = random.pick([this.host.repositories[0], random.pick(this.host.repositories)]);
    const files = { [`src/module-${step}.ts`]: flawed(Math.floor(random.between(0, KINDS_OF_CODE))) };
    const pull = random.pick([...this.owed.keys()].slice(-10));

    if (deed === 'judge' && (await this.judgeByReply())) return;
    if (deed === 'push' && pull) {
      this.owed.get(pull).paths.push(...Object.keys(files));
      await pull.push(files);
    } else if (deed === 'teach' && pull) {
      const rule = `Queue ${step} is drained before table t${step} is migrated.`;
      this.owed.get(pull).rules.push(rule);
      await pull.comment('maintainer', `@precedent remember ${rule}`);
    } else {
      this.owed.set(await repository.open(files), { paths: Object.keys(files), rules: [] });
    }
  }

  /** False if no finding awaits a verdict. */
  async judgeByReply() {
    const next = this.#nextVerdict();
    if (!next) return false;
    const { pull, comment, verdict, reason } = next;
    this.verdicts.push({ ...next, through: 'reply' });
    await pull.reply('maintainer', String(comment.id), `@precedent ${verdict} ${reason}`);
    return true;
  }

  /** Only a verdict that the console has confirmed is owed. */
  async judgeInConsole() {
    const next = this.#nextVerdict();
    if (!next) return;
    const { findingId, verdict, reason } = next;
    const isConfirmed = await this.cluster
      .api(`POST /findings/${findingId}/verdict`, { verdict, reason })
      .then(
        () => true,
        () => false,
      );
    if (isConfirmed) this.verdicts.push({ ...next, through: 'console' });
  }

  #nextVerdict() {
    for (const pull of [...this.owed.keys()].reverse()) {
      const comment = findingsOn(pull).find((one) => !this.#judged.has(one));
      if (!comment) continue;
      this.#judged.add(comment);
      const verdict = this.#judged.size % 3 === 0 ? 'accept' : 'reject';
      return {
        pull,
        comment,
        findingId: findingIdOf(comment),
        verdict,
        reason: `See ticket ${this.#judged.size}.`,
      };
    }
    return undefined;
  }
}
