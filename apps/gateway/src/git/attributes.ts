import type { ObjectStore } from './object-store.js';
import { rawFields, rawInput, type RawPath } from './raw-path.js';

/** By name: `set`, `unset` or a value. An attribute that is not specified is absent. */
export type Attributes = Readonly<Record<string, string>>;

/** What the `.gitattributes` files of one commit, and no others, say about these paths. */
export async function attributesAt(
  store: ObjectStore,
  commit: string | undefined,
  paths: readonly RawPath[],
): Promise<Map<RawPath, Attributes>> {
  const attributes = new Map<RawPath, Attributes>();
  if (commit === undefined || paths.length === 0) return attributes;
  // Before git 2.40, check-attr can read a commit only by way of an index.
  const output = await store.lasting(['attributes', commit, paths], () =>
    store.withScratch(async ({ git }) => {
      await git(['read-tree', commit]);
      return git(['check-attr', '--cached', '--all', '--stdin', '-z'], { input: rawInput(paths) });
    }),
  );
  const fields = rawFields(output);
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', name = '', value = ''] = fields.slice(at, at + 3);
    attributes.set(path, { ...attributes.get(path), [name]: value });
  }
  return attributes;
}
