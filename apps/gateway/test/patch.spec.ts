import { describe, expect, it, jest } from '@jest/globals';
import { sendPatch } from '@precedent/change';
import {
  BlameFile,
  CloseChange,
  DescribeChange,
  OpenPatchChange,
  ReadFile,
  SearchCode,
  StorePatchPart,
} from '@precedent/contracts';
import { tempDir, TestRepo } from '@precedent/testing';
import { z } from 'zod';
import { edits, numbered, refusal, TestGateway, TOKEN, useGateway } from './harness.js';

const gateway = useGateway();

const repo = new TestRepo({ '.precedent.yml': 'ignore: docs/\n', 'a.txt': numbered(20) });
repo.commit(
  { 'a.txt': numbered(20).replace('line 10', 'ten'), 'new.txt': 'ten\n', 'docs/b.md': `ten ${TOKEN}\n` },
  'Spell out ten',
);
const patch = Buffer.from(repo.git('format-patch', '--stdout', '-1'));
const send = (dir?: string) => sendPatch(gateway.ports.bus, patch, dir);

function storedParts({ ports }: TestGateway) {
  return Array.fromAsync(ports.records.collection({ name: 'patch-part', schema: z.unknown() }).list());
}

describe('a patch', () => {
  it('gives the hunks of its commit, and says that context was limited', async () => {
    const { outline, files } = await gateway.read(await send(), true);
    const commit = await gateway.lastCommit(repo);
    expect(outline).toMatchObject({
      title: 'Spell out ten',
      files: commit.outline.files,
      notices: [expect.stringMatching(/^Context was limited to the patch/)],
    });
    expect(files['a.txt'].hunks).toEqual(commit.files['a.txt'].hunks);
    expect(edits(files['docs/b.md'])).toEqual([expect.stringMatching(/^\+ten \[REDACTED/)]);
  });

  it("follows the config at the given repository's HEAD, and still reports secrets in ignored files", async () => {
    const { files } = await gateway.read(await send(repo.dir));
    expect(files['docs/b.md']).toMatchObject({
      excluded: { status: 'skipped' },
      hunks: [],
      secrets: [{ line: 1 }],
    });
    await expect(send(tempDir())).rejects.toMatchObject(refusal('invalid-input', /not in a git repository/));
  });

  it('serves the text that it supplies, and says that there is no repository for the rest', async () => {
    const change = await send(repo.dir);
    expect(await gateway.ask(ReadFile, { change, path: 'new.txt' })).toEqual({ lines: ['ten'] });
    expect((await gateway.ask(SearchCode, { change, text: 'ten', limit: 9 })).matches).toEqual([
      { path: 'a.txt', line: 10, text: 'ten' },
      { path: 'new.txt', line: 1, text: 'ten' },
    ]);
    const noRepository = refusal('not-found', /no repository/);
    await expect(gateway.ask(ReadFile, { change, path: 'a.txt' })).rejects.toMatchObject(noRepository);
    await expect(
      gateway.ask(BlameFile, { change, path: 'a.txt', startLine: 1, endLine: 1 }),
    ).rejects.toMatchObject(noRepository);
  });

  it('is kept in slices across a restart, until it is closed', async () => {
    const own = await new TestGateway().start();
    const large = `--- /dev/null\n+++ b/large.txt\n@@ -0,0 +1,9000 @@\n${numbered(9000, '+line')}`;
    const change = await sendPatch(own.ports.bus, Buffer.from(large));
    await own.stop();
    await own.start();
    expect((await storedParts(own)).length).toBeGreaterThan(1);
    expect((await own.read(change)).files['large.txt'].lines?.at(-1)).toBe('line 9000');

    await own.ask(CloseChange, { change });
    expect(await storedParts(own)).toEqual([]);
    await expect(own.ask(DescribeChange, { change })).rejects.toMatchObject(refusal('not-found', /closed/));
    await own.stop();
  });

  it('is swept a day after a killed run left it', async () => {
    const own = await new TestGateway().start();
    await own.ask(StorePatchPart, { patchId: 'left', index: 0, text: '{' });
    await own.stop();
    const now = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 60 * 60 * 1000);
    await own.start().finally(() => now.mockRestore());
    expect(await storedParts(own)).toEqual([]);
    await own.stop();
  });

  it('is refused when a slice is missing or is not a patch', async () => {
    await gateway.ask(StorePatchPart, { patchId: 'torn', index: 0, text: '{' });
    const open = (parts: number) => gateway.ask(OpenPatchChange, { patchId: 'torn', parts });
    await expect(open(2)).rejects.toMatchObject(refusal('not-found', /Part 2 of the patch is missing/));
    await expect(open(1)).rejects.toMatchObject(refusal('invalid-input', /do not make up/));
  });
});
