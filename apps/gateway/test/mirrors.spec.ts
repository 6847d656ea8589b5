import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Settings } from '@precedent/config';
import { bytesUnder, runScript, tempDir, TestRepo } from '@precedent/testing';
import { Mirrors } from '../src/mirrors/mirrors.service.js';
import { MAX_TIPS } from '../src/mirrors/mirror.js';
import { MAX_PACKS } from '../src/mirrors/packs.js';
import { CREDENTIALS, GitServer, SECRET } from './git-server.js';
import { cloneOf, refusal, withEnvironment } from './harness.js';

let server, host, home, mirrors, repo, ref, base, head;

const newMirrors = (env = {}) => new Mirrors(new Settings({ PRECEDENT_HOME: home, ...env }));
const show = async ({ git }, commit, path = 'a.txt') =>
  String(await git(['cat-file', 'blob', `${commit}:${path}`]));
const entries = (dir) => readdirSync(dir).map((name) => join(dir, name));
const mirrorDirs = () => entries(join(home, 'mirrors')).filter((dir) => dir.endsWith('.git'));
const workDirs = () => entries(join(home, 'mirrors')).filter((dir) => !/\.git$|reader-\w+$/.test(dir));
const packs = (ext = '.pack') =>
  entries(join(mirrorDirs()[0], 'objects/pack')).filter((file) => file.endsWith(ext));
const pin = (changes = {}) => mirrors.pin(host, ref, { ...server.pull, ...changes });

beforeEach(async () => {
  server = await new GitServer().start();
  host = server.host();
  home = tempDir();
  mirrors = newMirrors();
  repo = new TestRepo();
  base = repo.commit({ 'a.txt': 'before\n', 'kept.txt': 'kept\n' });
  head = repo.branch('change').commit({ 'a.txt': 'after\n' });
  repo.git('checkout', '--quiet', 'main');
  const commit = repo.commit({ 'later.txt': 'later\n' });
  ref = server.serve(repo);
  const source = { repository: ref, ref: 'refs/heads/change' };
  server.pull = { url: 'the pull request', state: 'open', head, source, target: { branch: 'main', commit } };
});
afterEach(() => server.stop());

describe('fetching', () => {
  test('nothing is written before the first use, and nothing is fetched twice', async () => {
    expect(readdirSync(home)).toEqual([]);
    expect(await pin()).toEqual({ base, head });
    const requests = server.requests.length;

    mirrors = newMirrors();
    expect(await pin()).toEqual({ base, head });
    expect(await show(await mirrors.open(host, ref, [base, head]), head)).toBe('after\n');
    expect(server.requests).toHaveLength(requests);
  });

  test('a push is fetched from its branch alone', async () => {
    await pin();
    const pushed = repo.git('commit-tree', '-p', head, '-m', 'Pushed', `${head}^{tree}`).trim();
    repo.git('update-ref', 'refs/heads/change', pushed);
    server.requests.length = 0;

    expect(await pin({ head: pushed })).toEqual({ base, head: pushed });
    expect(server.requests.filter(({ url }) => url.includes('/info/refs'))).toHaveLength(1);
    expect(readdirSync(join(mirrorDirs()[0], 'objects/info'))).toEqual(['commit-graph']);
  });

  test('a commit that was found before is opened without starting git', async () => {
    await mirrors.open(host, ref, [head]);

    const store = await withEnvironment({ PATH: tempDir() }, () => mirrors.open(host, ref, [head]));

    expect(await show(store, head)).toBe('after\n');
  });

  test('a head in a fork is fetched from there, and abbreviated ids are expanded', async () => {
    const fork = cloneOf(repo);
    fork.git('config', 'user.name', 'Forker');
    fork.git('config', 'user.email', 'forker@example.com');
    const forked = fork.branch('idea').commit({ 'a.txt': 'forked\n' });
    const { commit } = server.pull.target;
    const source = { repository: server.serve(fork), ref: 'refs/heads/idea' };
    Object.assign(server.pull, {
      source,
      head: forked.slice(0, 12),
      target: { branch: 'main', commit: commit.slice(0, 12) },
    });

    expect(await pin()).toEqual({ base: commit, head: forked });
    home = tempDir();
    expect(await show(await newMirrors().open(host, ref, [forked]), forked)).toBe('forked\n');
  });

  test('a merged pull request keeps its base, though its fork is gone and its target has moved on', async () => {
    repo.git('merge', '--quiet', '--no-edit', 'change');
    repo.git('branch', '--delete', 'change');
    const target = { branch: 'main', commit: repo.commit({ 'b.txt': 'b\n' }) };
    const source = { repository: { ...ref, name: 'gone' }, ref: 'refs/heads/change' };

    expect(await pin({ state: 'merged', head: head.slice(0, 12), target, source })).toEqual({ base, head });
  });

  test('unrelated histories have no base', async () => {
    repo.git('checkout', '--quiet', '--orphan', 'alone');
    const alone = repo.commit({ 'a.txt': 'alone\n' });

    expect(await pin({ head: alone })).toEqual({ base: undefined, head: alone });
  });

  test('a head that the host names before git has it is unavailable, and then pinned', async () => {
    server.servesById = false;
    const pushed = repo.git('commit-tree', '-p', head, '-m', 'Pushed', `${head}^{tree}`).trim();
    await expect(pin({ head: pushed })).rejects.toMatchObject(
      refusal('unavailable', /cannot be fetched yet/),
    );

    repo.git('update-ref', 'refs/heads/change', pushed);
    expect(await pin({ head: pushed })).toEqual({ base, head: pushed });
  });

  test('where ids cannot be fetched, a commit comes with its branch, unless a force-push removed it', async () => {
    server.servesById = false;
    expect(await show(await mirrors.open(host, ref, [base]), base)).toBe('before\n');

    home = tempDir();
    mirrors = newMirrors();
    repo.git('rebase', '--quiet', 'main', 'change');
    server.pull.head = repo.git('rev-parse', 'change').trim();
    await expect(mirrors.open(host, ref, [head])).rejects.toMatchObject(refusal('not-found', /force-pushed/));
  });

  test('the default branch is as it is now, whatever its name or hash', async () => {
    await mirrors.defaultBranch(host, ref);
    const newest = repo.branch('trunk').commit({ 'a.txt': 'newest\n' });
    expect((await mirrors.defaultBranch(host, ref)).commit).toBe(newest);

    const modern = new TestRepo();
    rmSync(join(modern.dir, '.git'), { recursive: true });
    modern.git('init', '--quiet', '--object-format=sha256');
    await expect(mirrors.defaultBranch(host, server.serve(modern))).rejects.toMatchObject(
      refusal('not-found', /no commits/),
    );
    modern.write({ 'a.txt': 'modern\n' }).git('add', '.');
    modern.git('-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '--message', 'Start');
    const { store, commit } = await mirrors.defaultBranch(host, server.serve(modern));
    expect([commit.length, await show(store, commit)]).toEqual([64, 'modern\n']);
  });

  test.each([
    [401, 'invalid-input'],
    [403, 'invalid-input'],
    [404, 'not-found'],
    [429, 'unavailable'],
    [503, 'unavailable'],
  ])('an answer of %i is %s', async (status, code) => {
    server.intercept = (_, response) => !!response.writeHead(status).end();

    await expect(pin()).rejects.toMatchObject({ code });
  });
});

describe('safety', () => {
  test('the token is in no argument list and no file, during the fetch or after it', async () => {
    const [bin, log] = [tempDir(), join(tempDir(), 'arguments')];
    const spy = `#!/bin/sh\necho "$@" >>'${log}'\nPATH='${process.env.PATH}' exec git "$@"\n`;
    writeFileSync(join(bin, 'git'), spy, { mode: 0o755 });
    let seen = '';
    server.intercept = () => !(seen += bytesUnder(home));

    await withEnvironment({ PATH: bin }, pin);

    seen += bytesUnder(home) + readFileSync(log, 'utf8').toLowerCase();
    expect(seen).toContain('fetch --quiet');
    for (const secret of [SECRET, CREDENTIALS]) expect(seen).not.toContain(secret.toLowerCase());
  });

  test('a token that the server repeats is not in the error', async () => {
    const line = `ERR ${CREDENTIALS} is ${SECRET}\n`;
    server.intercept = (_, response) => {
      response.writeHead(200, { 'content-type': 'application/x-git-upload-pack-advertisement' });
      return !!response.end((line.length + 4).toString(16).padStart(4, '0') + line);
    };

    await expect(pin()).rejects.toMatchObject(refusal('unavailable', /remote error: \*{3} is \*{3}$/));
  });

  test('a redirect is not followed, and an address off the host is not called', async () => {
    const other = await new GitServer().start();
    server.intercept = ({ url }, response) => !!response.writeHead(302, { location: other.url + url }).end();
    await expect(pin()).rejects.toMatchObject(refusal('not-found', /redirects are not followed/));

    for (const url of [
      `${other.url}/x`,
      `file://${repo.dir}`,
      repo.dir,
      server.url.replace('//', '//a:b@'),
    ]) {
      host.remote = async () => ({ url, authorization: 'Basic x' });
      await expect(pin()).rejects.toMatchObject(refusal('invalid-input', /only from a plain http/));
    }
    expect(other.requests).toEqual([]);
    await other.stop();
  });

  test('a name is never taken for an option or a pattern', async () => {
    await expect(mirrors.open(host, ref, ['--all'])).rejects.toMatchObject({ code: 'invalid-input' });
    expect(await pin({ source: { repository: ref, ref: 'refs/*:refs/*' } })).toEqual({ base, head });
  });

  test('the user’s git configuration is ignored, and their proxy is used', async () => {
    const [user, proxy] = [tempDir(), await new GitServer().start()];
    writeFileSync(join(user, '.gitconfig'), '[http]\nextraHeader = X-Mine: yes\n');
    proxy.serve(repo);
    const env = {
      HOME: user,
      GIT_CONFIG_GLOBAL: join(user, '.gitconfig'),
      http_proxy: proxy.url,
      no_proxy: '',
      NO_PROXY: '',
    };

    expect(await withEnvironment(env, pin)).toEqual({ base, head });

    expect(server.requests).toEqual([]);
    expect(proxy.requests.filter(({ headers }) => headers['x-mine'])).toEqual([]);
    await proxy.stop();
  });
});

describe('recovery', () => {
  const pinElsewhere = () =>
    runScript(`
      import { Settings } from '@precedent/config';
      import { Mirrors } from '${new URL('../src/mirrors/mirrors.service.ts', import.meta.url)}';
      const host = { webUrl: '${server.url}', remote: async () => (${JSON.stringify({ url: `${server.url}/${ref.name}`, authorization: `Basic ${CREDENTIALS}` })}) };
      const mirrors = new Mirrors(new Settings({ PRECEDENT_HOME: '${home}' }));
      console.log((await mirrors.pin(host, ${JSON.stringify(ref)}, ${JSON.stringify(server.pull)})).base);`);

  test('a process killed in the middle of a fetch hinders nobody, and is cleaned up after', async () => {
    let stalled;
    server.intercept = (_, response, body) => body.includes('command=fetch') && !!(stalled = response);
    const victim = pinElsewhere();
    await victim.until('its fetch', () => !!stalled);
    await victim.kill('SIGKILL');
    expect(workDirs()).toHaveLength(1);

    server.intercept = undefined;
    expect(await pin()).toEqual({ base, head });
    expect(workDirs()).toEqual([]);
  });

  test('several processes can make the same mirror at once', async () => {
    const [everyone, arrived] = [Promise.withResolvers(), []];
    server.intercept = async (request) => {
      if (arrived.push(request) === 3) everyone.resolve(false);
      return everyone.promise;
    };
    const others = [pinElsewhere(), pinElsewhere()];

    expect(await Promise.all([pin(), pin()])).toEqual([
      { base, head },
      { base, head },
    ]);

    await Promise.all(others.map(({ exited }) => exited));
    expect(others.map(({ stdout, stderr }) => stdout.trim() || stderr)).toEqual([base, base]);
    expect(await mirrors.discardIfDamaged(await mirrors.open(host, ref, [head]))).toBe(false);
  });

  const largest = (ext) => packs(ext).toSorted((a, b) => statSync(b).size - statSync(a).size)[0];
  test.each([
    ['a lost pack', () => rmSync(largest('.pack'))],
    ['a pack cut short', () => truncateSync(largest('.pack'), 40)],
    ['empty indexes', () => packs('.idx').forEach((index) => truncateSync(index))],
    ['no refs', () => rmSync(join(mirrorDirs()[0], 'refs'), { recursive: true })],
    [
      'garbled refs',
      () => entries(join(mirrorDirs()[0], 'refs/tips')).forEach((tip) => writeFileSync(tip, '1'.repeat(40))),
    ],
    [
      'an empty folder',
      () => entries(mirrorDirs()[0]).forEach((entry) => rmSync(entry, { recursive: true })),
    ],
  ])('a mirror with %s is fetched anew', async (_, damage) => {
    await pin();
    damage();
    mirrors = newMirrors();
    repo.git('checkout', '--quiet', 'change');
    const next = repo.commit({ 'a.txt': 'next\n' });

    expect(await pin({ head: next })).toEqual({ base, head: next });
    expect(await show(await mirrors.open(host, ref, [next]), next, 'kept.txt')).toBe('kept\n');
  });

  test('damage inside a file is found once a read has failed', async () => {
    const store = await mirrors.open(host, ref, [head]);
    const blob = repo.git('rev-parse', `${head}:a.txt`).trim();
    const listing = String(await store.git(['show-index'], { input: readFileSync(packs('.idx')[0]) }));
    const bytes = readFileSync(packs()[0]);
    bytes[Number(new RegExp(`(\\d+) ${blob}`).exec(listing)[1]) + 5] ^= 0xff;
    rmSync(packs()[0]);
    writeFileSync(packs('.idx')[0].replace(/idx$/, 'pack'), bytes);
    await expect(show(store, head)).rejects.toThrow('git failed');

    expect(await mirrors.discardIfDamaged(store)).toBe(true);
    expect(await show(await mirrors.open(host, ref, [head]), head)).toBe('after\n');
  });
});

describe('disk', () => {
  test('over the limit, idle mirrors go and those in use stay', async () => {
    mirrors = newMirrors({ PRECEDENT_MIRROR_MEGABYTES: '0' });
    const another = () => mirrors.defaultBranch(host, server.serve(new TestRepo({ 'a.txt': 'other\n' })));
    const idle = (await another()).store.location.objectDirs[0];
    const store = await mirrors.open(host, ref, [head]);
    for (const dir of mirrorDirs()) utimesSync(join(dir, 'used'), 1, 1);

    await mirrors.open(host, ref, [head]);
    await another();

    expect([existsSync(idle), mirrorDirs().length, await show(store, head)]).toEqual([false, 2, 'after\n']);
  });

  test('refs and packs do not pile up, and no commit is lost with them', async () => {
    const store = await mirrors.open(host, ref, [head]);
    const [dir] = mirrorDirs();
    const blobs = Array.from({ length: MAX_PACKS }, (_, count) => {
      repo.write({ 'blob.txt': `blob ${count}\n` });
      return repo.git('hash-object', '-w', 'blob.txt');
    });
    const scratch = { GIT_DIR: join(repo.dir, '.git') };
    for (const input of blobs)
      await store.git(['pack-objects', join(dir, 'objects/pack/pack')], { input, env: scratch });
    for (let count = 0; count < MAX_TIPS; count++)
      writeFileSync(join(dir, `refs/tips/${count}`), `${base}\n`);

    expect(await pin()).toEqual({ base, head });

    expect([packs().length, entries(join(dir, 'refs/tips')).length]).toEqual([2, MAX_TIPS]);
    expect(String(await store.git(['cat-file', '--batch-check'], { input: blobs.join('') }))).not.toContain(
      'missing',
    );
    expect(await mirrors.discardIfDamaged(store)).toBe(false);
  });

  test('a later fetch asks only for what is new', async () => {
    await mirrors.open(host, ref, [head]);
    const bodies = [];
    server.intercept = (_, __, body) => !bodies.push(body);

    await pin();

    expect(bodies.join()).toContain(`have ${head}`);
  });
});
