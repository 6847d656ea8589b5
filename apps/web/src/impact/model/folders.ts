/** The root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The deepest folder that holds them all. */
export function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? '');
  for (const path of paths) while (!isWithin(path, folder)) folder = folderOf(folder);
  return folder;
}

/** The name of the file or folder directly inside `folder` that leads to `path`. */
export function entryOf(path: string, folder: string): string {
  return path.slice(folder === '' ? 0 : folder.length + 1).split('/', 1)[0] ?? path;
}
