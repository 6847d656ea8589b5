/** The `code` of one of Node's own errors, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

/** For `catch`: a file that does not exist becomes `fallback`, and any other failure stays an error. */
export function onMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return fallback;
    throw error;
  };
}
