import { citationBlocks } from './finding-blocks.js';

test('a comment that two citations lead to is linked once, and citations with no link all stay', () => {
  const cite = (label, url) => ({ memoryId: label, label, url });
  const url = 'https://example.com/1';

  expect(citationBlocks([cite('Lesson', url), cite('Remark', url), cite('A'), cite('B')])).toEqual([
    `**Cites:** [Lesson](${url})`,
    '**Cites:** A',
    '**Cites:** B',
  ]);
});
