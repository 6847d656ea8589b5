import type { Intent } from '@precedent/contracts';

const REJECTS = new RegExp(
  [
    String.raw`^\W*(no|nope)[,.:;!]`,
    String.raw`\b(intentional|on purpose|by design|deliberate|won['’]?t fix|false positive)`,
    String.raw`\b(not (a|an) (bug|issue|problem)|no need|not needed|(i|we) disagree|we (don['’]?t|do not|never) (want|need|use|do))\b`,
  ].join('|'),
  'i',
);
const ACCEPTS =
  /^\W*(thanks\W+)?(done|fixed|agreed|addressed|(good|nice|great) (catch|point|find)|will (fix|do)|you(['’]| a)re right)\b/i;
const NEGATED =
  /(\bnot|n['’]t|\bnever)( \w+)? (intentional|on purpose|by design|deliberate|a false positive)/i;

/** What a reply plainly says, for when no model can read it. A wrong verdict costs more than a missed one. */
export function plainIntent(text: string): Intent {
  if (text.includes('?')) return 'question';
  const [accepts, rejects] = [ACCEPTS.test(text), REJECTS.test(text) && !NEGATED.test(text)];
  if (accepts === rejects) return 'other';
  return accepts ? 'accept' : 'reject';
}
