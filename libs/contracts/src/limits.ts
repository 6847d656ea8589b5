const KiB = 1024;
const MiB = 1024 * KiB;

/** Every fixed limit, as docs/configuration.md states them. */
export const LIMITS = {
  /** One message on either bus: NATS's default of 1 MiB, less room for headers. */
  messageBytes: MiB - 16 * KiB,
  /** A reply, which travels in pages of one message each. */
  replyBytes: 32 * MiB,
  patchBytes: 16 * MiB,
  /** Code that is pasted or attached in Slack. */
  snippetBytes: 128 * KiB,
  changedFiles: 10_000,
  /** One version of one file, or one file's part of a patch. */
  fileBytes: MiB,
  /** The same for a notebook, most of which is outputs that no model is shown. */
  notebookBytes: 16 * MiB,
  /** The most that git compares, and so the largest file that can be scanned for secrets. */
  scanBytes: 1023 * MiB,
  configBytes: 64 * KiB,
  importBytes: 256 * MiB,
  committedMemoryBytes: 16 * MiB,
  /** One memory as it is added or imported. */
  memoryBytes: 256 * KiB,
  checkBytes: 32 * KiB,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= MiB ? `${Number((bytes / MiB).toFixed(1))} MiB` : `${Math.ceil(bytes / KiB)} KiB`;
}

/** For a request that waits on a model or a first clone, whose own timeouts and retries come first. */
export const PATIENTLY = { timeoutMs: 45 * 60_000 } as const;
