import { z } from 'zod';
import { ChangeRef, TreeFile } from '../change.js';
import { request } from '../subject.js';

/** The regular files of a change's base or head. A patch has none, nor has the base of a first commit. */
export const ListTree = request(
  'gateway.tree.list.v1',
  z.object({ change: ChangeRef, at: z.enum(['base', 'head']), changedOnly: z.boolean().default(false) }),
  z.object({ files: z.array(TreeFile) }),
);

/**
 * Redacted files by blob id, with lines joined by LF. Answers for as many of `blobs`, from the first, as fit one
 * reply, and always for at least one. A blob that is binary, too large or missing has no text.
 */
export const ReadBlobs = request(
  'gateway.blobs.read.v1',
  z.object({ change: ChangeRef, blobs: z.array(z.string().regex(/^[0-9a-f]{40,64}$/)).min(1) }),
  z.object({ blobs: z.array(z.object({ blob: z.string(), text: z.string().optional() })) }),
);
