import { isCode, namesIn, reformat, rename } from './disguise.js';

const moved = (path) => `moved/${path.replace(/([^/]+)$/, 'other_$1')}`;

/** Each gives the files to write for one file of the reverted commit. */
const DISGUISES = {
  'as it was': ({ path, after }) => ({ [path]: after }),
  'new names renamed, reformatted': async ({ path, before = '', after }) => ({
    [path]: await reformat(path, rename(path, after, namesIn(path, before))),
  }),
  'every name renamed, reformatted, file moved': async ({ path, after }) => ({
    [path]: null,
    [moved(path)]: await reformat(path, rename(path, after)),
  }),
  'every name renamed, added lines alone in a new file': ({ path, after, added }) => ({
    [moved(path)]: rename(path, after)
      .split('\n')
      .filter((_, at) => added.includes(at + 1))
      .join('\n'),
  }),
};

/** Reverts by git's own words, and not by the product's reading of them. */
function revertsIn(repository, commits) {
  return commits.flatMap((revert) => {
    const id = /^This reverts commit (\w{40})/m.exec(revert.message)?.[1];
    const isPast = id && repository.attempt(['merge-base', '--is-ancestor', id, revert.id]) !== undefined;
    const subject = isPast && repository.git(['log', '-1', '--format=%s', id]);
    // A revert of a revert lands a change, and a squashed branch may revert something on its way.
    return isPast && /revert/i.test(revert.subject) && !/^revert/i.test(subject) ? { revert, id } : [];
  });
}

/** Applies each reverted commit that changed code again, on top of its revert. */
export async function replayReverts({ repository, commits, review, note }) {
  const all = revertsIn(repository, commits);
  const tally = Object.fromEntries(Object.keys(DISGUISES).map((name) => [name, { caught: 0, of: 0 }]));
  for (const { revert, id } of all) {
    const files = repository.applyAgain(id, revert.id).filter(({ path }) => isCode(path));
    for (const [name, disguise] of files.length > 0 ? Object.entries(DISGUISES) : []) {
      if (name.includes('added lines') && files.every(({ added }) => added.length === 0)) continue;
      const written = await Promise.all(
        files.map((file) => (file.after === undefined ? { [file.path]: null } : disguise(file))),
      );
      const detections = await review(revert.id, repository.commit(revert.id, Object.assign({}, ...written)));
      const caught = detections.some(({ anchor }) => anchor === `revert ${revert.id}`);
      tally[name].of += 1;
      tally[name].caught += Number(caught);
      if (!caught) note(`Missed (${name}): ${revert.id.slice(0, 9)} ${revert.subject}`);
    }
  }
  return { reverts: all.length, ...tally };
}
