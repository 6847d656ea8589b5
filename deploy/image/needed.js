/** Whether the image needs this file or folder of a built checkout, on Linux with this `process.arch`. */
export function isNeeded(path, arch) {
  const unneeded = [
    /^(apps|libs)\/[^/]+\/(src|test|(tsconfig|jest\.config)\.[^/]+)$/,
    /^libs\/testing$|^node_modules\/@precedent\/testing$|^apps\/web\/(?!dist($|\/site)|package\.json$)/,
    /(^|\/)node_modules\/.*\.(map|d\.[cm]?ts)$/,
    // These ship every platform's binaries, and the grammars their C source too.
    new RegExp(`node_modules/onnxruntime-node/bin/[^/]+/(?!linux($|/${arch}($|/)))`),
    new RegExp(`node_modules/@ast-grep/lang-[^/]+/(src$|prebuilds/(?!prebuild-Linux-${arch.toUpperCase()}))`),
  ];
  return !unneeded.some((pattern) => pattern.test(path));
}
