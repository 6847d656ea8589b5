import { PrecedentError } from '@precedent/contracts';
import { withoutFolder } from './without-folder.js';

test.each([
  ['The folder "/srv/shop" does not exist.', 'Its repository can no longer be read on the server.'],
  ['.precedent.yml is not valid.', '.precedent.yml is not valid.'],
])('%s is told as: %s', async (message, told) => {
  const failed = Promise.reject(new PrecedentError('invalid-input', message));

  await expect(withoutFolder({ kind: 'git', repo: '/srv/shop', head: 'a' }, failed)).rejects.toThrow(told);
});
