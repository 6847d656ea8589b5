import { PrecedentError, type ErrorCode } from '@precedent/contracts';

interface Fault {
  /** SQLite's primary result codes, and the system's error names. */
  readonly causes: readonly (number | string)[];
  readonly code: ErrorCode;
  readonly explain: (path: string) => string;
}

const SQLITE = { busy: 5, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };
const DISK_FULL = [SQLITE.full, SQLITE.io, 'ENOSPC', 'EDQUOT'];
const NO_WRITING = [
  SQLITE.readOnly,
  SQLITE.cannotOpen,
  'EACCES',
  'EPERM',
  'EROFS',
  'ENOTDIR',
  'EEXIST',
  'ENOENT',
];

const FAULTS: readonly Fault[] = [
  {
    causes: [SQLITE.busy],
    code: 'unavailable',
    explain: (path) => `Another process is keeping ${path} locked. Try again when it has finished.`,
  },
  {
    causes: [SQLITE.corrupt, SQLITE.notADatabase],
    code: 'internal',
    explain: (path) => `${path} is damaged or is not a database. Restore it from a backup, or move it aside.`,
  },
  {
    causes: DISK_FULL,
    code: 'unavailable',
    explain: (path) => `The disk that holds ${path} is full or failing. Free some space and try again.`,
  },
  {
    causes: NO_WRITING,
    code: 'invalid-input',
    explain: (path) => `Cannot write to ${path}. Set PRECEDENT_HOME to a folder that you can write to.`,
  },
];

/** Turns the failures that a person can fix into a `PrecedentError` that names the file. */
export function explainingErrors<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = causeOf(error);
    const fault = FAULTS.find(({ causes }) => cause !== undefined && causes.includes(cause));
    throw fault ? new PrecedentError(fault.code, fault.explain(path), { cause: error }) : error;
  }
}

export function isBusy(error: unknown): boolean {
  return causeOf(error) === SQLITE.busy;
}

/** For an error that `explainingErrors` threw: whether the disk is full, or takes no writes at all. */
export function isUnwritable(error: unknown): boolean {
  const cause = causeOf(propertyOf(error, 'cause'));
  return cause !== undefined && [...DISK_FULL, ...NO_WRITING].includes(cause);
}

export function propertyOf(error: unknown, name: string): unknown {
  return typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
}

function causeOf(error: unknown): number | string | undefined {
  const extended = propertyOf(error, 'errcode');
  if (typeof extended === 'number') return extended & 0xff;
  const name = propertyOf(error, 'code');
  return typeof name === 'string' ? name : undefined;
}
