import { seal, unseal } from './seal.js';

test('a sealed text opens with each secret that it was sealed for, and with no other', () => {
  const { sealed, openerFor } = seal('price(item)');
  expect(['a', 'b'].map((secret) => unseal(sealed, openerFor(secret), secret))).toEqual([
    'price(item)',
    'price(item)',
  ]);
  expect(() => unseal(sealed, openerFor('a'), 'b')).toThrow();
});
