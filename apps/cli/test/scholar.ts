import { finds, reviewer, type ModelCall, type Script } from '@precedent/testing';

/** The memories that a prompt shows, by label. */
export function shownIn({ system, prompt }: ModelCall): { label: string; text: string }[] {
  return [...`${system}\n${prompt}`.matchAll(/^<(data-\w+) memory="(M\d+)".*>\n([^]*?)\n<\/\1>$/gm)].map(
    ([, , label, text]) => ({ label, text }),
  );
}

export const isDistilling = (call: ModelCall) => call.system.includes('"lessons"');

interface Knowledge {
  /** The lesson to draw from material that holds each of these words. */
  lessons?: Record<string, object>;
  relate?: (one: string, other: string) => string;
  /** The rule for a lesson; by default none is structural. */
  check?: (call: ModelCall) => { rule: string; fixed: string } | undefined;
  review?: Script;
}

/** A model that distils and weighs by these tables. */
export function scholar({
  lessons = {},
  relate = () => 'unrelated',
  check = () => undefined,
  review = () => finds(),
}: Knowledge): Script {
  return (call) => {
    const shown = shownIn(call);
    if (isDistilling(call)) {
      const drawn = shown.flatMap(({ label, text }) =>
        Object.entries(lessons)
          .filter(([word]) => text.includes(word))
          .map(([, lesson]) => ({
            sources: [label],
            kind: 'rule',
            title: '',
            reason: null,
            path: null,
            ...lesson,
          })),
      );
      return { answer: { lessons: drawn } };
    }
    if (call.system.includes('"structural"')) {
      const written = check(call);
      return { answer: { structural: written !== undefined, rule: '', fixed: '', ...written } };
    }
    if (!call.system.includes('"relations"')) return reviewer(review)(call);
    const textOf = (wanted: string) => shown.find(({ label }) => label === wanted).text;
    const relations = [...call.prompt.matchAll(/^(\d+)\. (M\d+) and (M\d+)$/gm)].map(
      ([, pair, one, other]) => ({
        pair: Number(pair),
        relation: relate(textOf(one), textOf(other)),
      }),
    );
    return { answer: { relations } };
  };
}

export function thread(pr: number, body: string, fields: object = {}) {
  return {
    id: `t${pr}`,
    pr,
    url: `https://example.com/shop/pull/${pr}`,
    path: 'src/cart.ts',
    hunk: '+    sum += items[i].cents;',
    createdAt: `2025-01-${String(pr).padStart(2, '0')}`,
    comments: [{ author: 'maintainer', body }],
    ...fields,
  };
}
