// Joins the compiled command into a few files, as loading its 1,700 modules one by one is most of a short run.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'rolldown';

const DIST = join(import.meta.dirname, 'dist');
const BUNDLE = join(DIST, 'bundle');
/** Those of four builds that have nothing in common, and of many more that differ little. */
const KEPT_FILES = 500;
const OWN_ADDRESS = /import\.meta\.(url|filename|dirname)\b/g;

const linkTo = (target) => `./${relative(BUNDLE, target).replace(/[%#?]/g, encodeURIComponent)}`;

/** A module finds prompts, samples and programs from where it was compiled to, so it keeps that address. */
const keepAddresses = {
  name: 'keep-addresses',
  transform(code, path) {
    // The bundler's own modules are in no folder.
    if (path.startsWith('\0')) return null;
    const urlOf = (target) => `new URL(${JSON.stringify(linkTo(target))}, import.meta.url)`;
    const pathOf = (target) => `process.getBuiltinModule('url').fileURLToPath(${urlOf(target)})`;
    const addresses = { url: `${urlOf(path)}.href`, filename: pathOf(path), dirname: pathOf(dirname(path)) };
    return code.includes('import.meta') ? code.replace(OWN_ADDRESS, (_, name) => addresses[name]) : null;
  },
};

await build({
  input: join(DIST, 'main.js'),
  platform: 'node',
  tsconfig: false,
  external: [
    // These load a native library from beside their own files.
    /^@ast-grep\//,
    'sqlite-vec',
    // Nest names these, for transports and features that are not used.
    /^@(grpc\/|nestjs\/websockets)/,
    /^(amqplib|amqp-connection-manager|class-transformer|class-validator|kafkajs|mqtt)$/,
  ],
  // Its default build hides its imports from a bundler.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  plugins: [keepAddresses],
  output: {
    dir: BUNDLE,
    comments: false,
    keepNames: true,
    // Decorators run as their module loads, and need reflect-metadata to have loaded before.
    strictExecutionOrder: true,
  },
});

// A server that started before this build still loads its own chunks, each at its first use. So only the oldest go.
const newestFirst = readdirSync(BUNDLE)
  .map((name) => ({ name, time: statSync(join(BUNDLE, name)).mtimeMs }))
  .sort((one, other) => other.time - one.time);
for (const { name } of newestFirst.slice(KEPT_FILES)) rmSync(join(BUNDLE, name));
