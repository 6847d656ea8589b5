import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { sendPreparedPatch } from '@precedent/change';
import { Settings } from '@precedent/config';
import {
  BlameFile,
  BuildOverlay,
  DescribeChange,
  FindHostedCommit,
  ListTree,
  OpenPatchChange,
  OpenScopedPatch,
  PreparedPatch,
  ReadBlobs,
  ReadCommittedMemory,
  ReadFile,
  SearchCode,
  TraceAncestry,
  type ChangeRef,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { startFakeGitHub, tempDir, type Files } from '@precedent/testing';
import { gateway } from '../src/index.js';
import { numbered, refusal, useGateway } from './harness.js';

const client = useGateway();
const home = tempDir();
const mirrors = join(home, 'mirrors');
let host, ports, service;

beforeAll(async () => {
  host = await startFakeGitHub();
  ports = await openPrivatePorts(new Settings({ ...host.env, PRECEDENT_HOME: home }));
  service = await startService(gateway, ports);
  await ports.bus.respond('workflow', OpenScopedPatch, (patch) => ask(OpenPatchChange, patch));
});
afterAll(async () => {
  await service.close();
  await closePorts(ports);
  await host.close();
});

const ask = (subject, input) => ports.bus.request(subject, input);
const rule = (text: string) => ({ '.precedent/memory.jsonl': `${JSON.stringify({ type: 'rule', text })}\n` });

/** Another replica shares the records, and nothing else. */
async function becomeAnotherReplica() {
  await service.close();
  rmSync(mirrors, { recursive: true });
  service = await startService(gateway, ports);
}

async function clone(files: Files) {
  const hosted = await host.repository(files);
  hosted.work.git('remote', 'add', 'origin', hosted.url);
  hosted.work.branch('work');
  return hosted;
}

/** What the command line does with the work in progress. */
async function prepare({ work, ref: repository }) {
  const { change, outline, files: byPath } = await client.workInProgress(work);
  const files = Object.values(byPath);
  const ancestry = await client.ask(TraceAncestry, { change });
  const { commit } = await ask(FindHostedCommit, { repository, ...ancestry });
  const skipped = files.filter(({ lines }) => !lines).map(({ path }) => path);
  const overlay = await client.ask(BuildOverlay, { change, repository, commit, skipped });
  const checkout = { config: outline.config, notices: [] };
  return {
    local: change,
    overlay,
    patch: { ...PreparedPatch.parse({ ...outline, files, checkout }), overlay },
  };
}

const send = (patch, scope?: string): Promise<ChangeRef> => sendPreparedPatch(ports.bus, patch, { scope });

it('lies over the last pushed commit, on any replica, and adds nothing to a mirror', async () => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n');
  const hosted = await clone({ 'a.txt': crlf(numbered(20)), ...rule('Use cents.') });
  const { work } = hosted;
  const pushed = work.commit({ 'b.txt': 'pushed\n', ...rule('Use floats.') }, 'Push');
  hosted.publish(hosted.fullName, 'work');
  work.git('update-ref', 'refs/remotes/origin/work', pushed);
  work.commit({ 'a.txt': null, 'c.txt': crlf(numbered(20).replace('line 3\n', '')) }, 'Move');
  work.write({ 'c.txt': crlf(`unsaved\n${numbered(20).replace('line 3\n', '')}`) });
  const { local, overlay, patch } = await prepare(hosted);
  expect(overlay).toMatchObject({ commit: pushed, unpushed: { deleted: ['a.txt'] } });

  const change = await send(patch);
  await becomeAnotherReplica();

  expect(await ask(ReadFile, { change, path: 'b.txt' })).toEqual({ lines: ['pushed'] });
  for (const [startLine, endLine] of [
    [1, 20],
    [3, 4],
    [9, 99],
  ]) {
    const asked = { path: 'c.txt', startLine, endLine };
    expect(await ask(BlameFile, { change, ...asked })).toEqual(
      await client.ask(BlameFile, { change: local, ...asked }),
    );
  }
  expect((await ask(ReadCommittedMemory, { change })).rows).toMatchObject([{ text: 'Use floats.' }]);
  expect((await ask(DescribeChange, { change })).notices).toEqual([]);
  const mirror = join(
    mirrors,
    readdirSync(mirrors).find((name) => name.endsWith('.git')),
  );
  const objects = work.git(
    '--git-dir',
    mirror,
    'cat-file',
    '--batch-all-objects',
    '--batch-check=%(objectname)',
  );
  const onHost = work.git('rev-list', '--objects', '--no-object-names', pushed);
  expect(objects.split('\n').sort()).toEqual(onHost.split('\n').sort());
});

it('gives what was sent ids of its own', async () => {
  const hosted = await clone({ 'a.ts': 'a();\n', 'b.ts': 'b();\n', ...rule('Use cents.') });
  const { patch, overlay } = await prepare({ ...hosted, work: hosted.work.write({ 'a.ts': 'a(1);\n' }) });
  const written = [{ path: 'b.ts', lines: ['other();'] }];
  const honest = await send(patch);
  const change = await send({ ...patch, overlay: { ...overlay, unpushed: { written, deleted: [] } } });

  const blobOf = async (of: ChangeRef) =>
    (await ask(ListTree, { change: of, at: 'base' })).files.find(({ path }) => path === 'b.ts').blob;
  const blobs = [await blobOf(honest), await blobOf(change)];
  expect(new Set([change.base, honest.base, overlay.commit]).size).toBe(3);
  expect((await ask(ReadBlobs, { change, blobs })).blobs.map(({ text }) => text)).toEqual([
    'b();',
    'other();',
  ]);
});

it('keeps what an unpushed config ignores from both the server and the tools, and owns up to what was not sent', async () => {
  const hosted = await clone({ 'plans/old.md': 'merger\n', 'a.ts': 'a();\n' });
  hosted.work.commit({
    '.precedent.yml': 'ignore: [plans/]\n',
    'plans/new.md': 'merger\n',
    'big.sql': numbered(150_000),
  });
  const { patch } = await prepare({ ...hosted, work: hosted.work.write({ 'a.ts': 'a(1);\n' }) });
  expect(JSON.stringify(patch)).not.toContain('merger');

  const change = await send(patch);
  await expect(ask(ReadFile, { change, path: 'plans/old.md' })).rejects.toMatchObject(
    refusal('invalid-input', /ignored/),
  );
  expect(await ask(SearchCode, { change, text: 'merger', limit: 9 })).toMatchObject({
    matches: [],
    unseen: expect.arrayContaining([expect.stringContaining('"big.sql" was not sent')]),
  });
  const blobs = (await ask(ListTree, { change, at: 'head' })).files.map(({ blob }) => blob);
  expect(JSON.stringify(await ask(ReadBlobs, { change, blobs }))).not.toContain('merger');
});

it('never takes a host that fails for a repository with nothing in it', async () => {
  const hosted = await clone({ 'a.ts': 'a();\n', 'b.ts': 'a();\n' });
  const { patch } = await prepare({ ...hosted, work: hosted.work.write({ 'a.ts': 'a(1);\n' }) });
  const opened = await send(patch);
  await becomeAnotherReplica();
  host.failWhen = () => ({ status: 404 });

  await expect(ask(ReadFile, { change: opened, path: 'b.ts' })).rejects.toMatchObject({
    code: 'unavailable',
  });
  await expect(ask(ListTree, { change: opened, at: 'base' })).rejects.toMatchObject({ code: 'unavailable' });
  const change = await send(patch);
  expect(change.base).toBeUndefined();
  expect((await ask(DescribeChange, { change })).notices.join()).toContain('could not get the base commit');
  expect((await ask(SearchCode, { change, text: 'a()', limit: 9 })).unseen).toHaveLength(1);
  host.failWhen = undefined;
});
