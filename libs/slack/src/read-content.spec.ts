import { readContent } from './read-content.js';

const TOKEN = 'ghp' + '_' + 'q7Lw2Zr9Xk4Tb8Nd1Vf6Hs3Jm5Pc0GyAeUoI';
const PASSWORD = 'v9Qx2' + 'Lr7Tz4Kw8';
const fenced = (code) => '```' + code + '```';

test.each([
  ['prose', `it is ${TOKEN}`, TOKEN],
  ['a link', `<https://me:${PASSWORD}@git.example/a/b/pulls/1>`, PASSWORD],
  ['code, and repeated in prose', `is ${PASSWORD} safe? ${fenced(`password = "${PASSWORD}"`)}`, PASSWORD],
  ['prose, and repeated in code', `password = "${PASSWORD}" ${fenced(`login(${PASSWORD})`)}`, PASSWORD],
])('a secret in %s is gone', async (_, text, secret) => {
  const content = JSON.stringify(await readContent({ text, files: [] }));
  expect(content).toContain('[REDACTED:');
  expect(content).not.toContain(secret);
});

test("a secret in a file's name takes the file's address with it", async () => {
  const file = (id, name) => ({ id, name, url_private: `https://files.example/${name.toLowerCase()}` });
  const { files } = await readContent({ text: '', files: [file('F1', TOKEN), file('F2', 'A.ts')] });
  expect(files).toEqual([
    { id: 'F1', name: '[REDACTED:GitHub token]' },
    { id: 'F2', name: 'A.ts', url: 'https://files.example/a.ts' },
  ]);
});

test('each code block is a patch with its sightings, or the problem with it', async () => {
  const text = `${fenced(`ts\nconst t = '${TOKEN}';`)} ${fenced('diff\nnothing')}`;
  expect((await readContent({ text, files: [] })).snippets).toMatchObject([
    {
      kind: 'patch',
      patch: { files: [{ path: 'snippet.ts', secrets: [{ line: 1, kind: 'GitHub token' }] }] },
    },
    { kind: 'problem', problem: expect.stringContaining('Send the lines that changed') },
  ]);
});
