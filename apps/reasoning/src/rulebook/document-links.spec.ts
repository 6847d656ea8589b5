import { citationOf } from '@precedent/contracts';
import { withDocumentLink } from './document-links.js';

const repository = { scope: 'shop', filesUrl: 'https://example.com/blob/c0/' };
const fromFile = (path: string) => ({ evidence: [{ memoryId: 'm-1', path }] });

test.each([
  [
    { kind: 'document', document: 'adr/a b.md', title: 'a b.md › Cents' },
    'adr/a b.md › Cents',
    'adr/a%20b.md',
  ],
  [fromFile('adr/1.md'), 'adr/1.md › Cents', 'adr/1.md'],
  [{ ...fromFile('adr/1.md'), scope: 'other' }, 'adr/1.md › Cents', undefined],
  [fromFile('src/a.ts'), 'Cents', undefined],
])('%j is cited as %j', (fields, label, path) => {
  const memory = { id: 'l-1', scope: 'shop', kind: 'rule', title: 'Cents', evidence: [], ...fields };
  expect(withDocumentLink(citationOf(memory), [memory], repository)).toEqual({
    memoryId: 'l-1',
    label,
    url: path && repository.filesUrl + path,
  });
});
