import { messageOf, type Diagnosis } from '@precedent/contracts';
import { runGit } from './run-git.js';

const OLDEST = { major: 2, minor: 30 };

export async function diagnoseGit(): Promise<Diagnosis> {
  try {
    return judgeVersion((await runGit(['--version'])).toString().trim());
  } catch (error) {
    return { name: 'git', status: 'error', detail: messageOf(error) };
  }
}

export function judgeVersion(banner: string): Diagnosis {
  const needed = `${OLDEST.major}.${OLDEST.minor} or newer`;
  const [version, major, minor] = /(\d+)\.(\d+)(?:\.\d+)?/.exec(banner) ?? [];
  if (version === undefined) {
    return { name: 'git', status: 'warning', detail: `git gave no version. Check that it is ${needed}.` };
  }
  return (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) >= 0
    ? { name: 'git', status: 'ok', detail: `git ${version}` }
    : { name: 'git', status: 'error', detail: `git ${version} is too old. Install ${needed}.` };
}
