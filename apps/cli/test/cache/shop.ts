import { changedLinesIn, draft, finds, reviewer } from '@precedent/testing';

export const PRICES = `import { round } from './money.js';

const TAX = 0.2;

function taxOn(cents) {
  return cents * TAX;
}

export function gross(cents) {
  return round(cents + taxOn(cents));
}

export function label(name) {
  return 'Item: ' + name;
}

export function isFree(cents) {
  return cents === 0;
}
`;
export const MONEY = 'export function round(cents) {\n  return Math.round(cents);\n}\n';
export const BUG = '  return round(cents - taxOn(cents));';
export const FILES = { 'src/prices.ts': PRICES, 'src/money.ts': MONEY };

/** The change under review: a bug in one function, and a harmless edit to another. */
export const edited = (text = PRICES) =>
  text.replace('cents + taxOn', 'cents - taxOn').replace('Item: ', 'Article: ');

/** Reports the bug wherever it is shown as an added line. */
export const spotsTheBug = (fields = {}) =>
  reviewer(({ prompt }) =>
    finds(
      ...changedLinesIn(prompt)
        .filter(({ side, quote }) => side === 'new' && quote.includes('cents - taxOn'))
        .map((shown) =>
          draft({
            ...shown,
            title: 'Tax is subtracted',
            impact: `Line ${shown.line} of ${shown.path} undercharges every order.`,
            fix: 'Add the tax.',
            suggestion: shown.quote.replace(' - ', ' + '),
            ...fields,
          }),
        ),
    ),
  );

export const addedIn = ({ prompt }) =>
  changedLinesIn(prompt).flatMap(({ side, quote }) => (side === 'new' ? quote.trim() : []));
