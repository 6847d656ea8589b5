// Builds an installed package into its `runtime` folder. It must run on Node 20, with no dependency.
// The dependencies go there too, and not through the user's npm, which would ignore our lock file and run
// their install scripts. onnxruntime's downloads CUDA libraries, and fails the install where it cannot.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const RUNTIME = join(PACKAGE, 'runtime');
/** npm packs a lock file only as a package's `main`, which is why package.json calls it that. */
const SOURCES = ['apps', 'libs', 'package-lock.json', 'tsconfig.base.json'];
/** The outer npm hands its settings down: its registry is wanted, but not its place or its omissions. */
const NPM_FLAGS = [
  ...[
    '--global=false',
    '--location=project',
    '--prefix=.',
    '--install-strategy=hoisted',
    '--no-install-links',
  ],
  ...[
    '--ignore-scripts',
    '--no-engine-strict',
    '--no-audit',
    '--no-fund',
    '--include=optional',
    '--loglevel=error',
  ],
];
const OUTER_ONLY = /^npm_config_(allow_scripts|include|workspaces?)$/i;

function build(dir) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_ONLY.test(name)));
  const bins = ['apps/web/node_modules/.bin', 'node_modules/.bin'].map((bin) => join(dir, bin));
  const withTools = { ...env, NODE_ENV: 'production', PATH: [...bins, env.PATH].join(delimiter) };
  const run = (program, args, options) =>
    execFileSync(program, args, { cwd: dir, env, stdio: ['ignore', 'inherit', 'inherit'], ...options });

  for (const name of SOURCES) fs.cpSync(join(PACKAGE, name), join(dir, name), { recursive: true });
  fs.writeFileSync(join(dir, 'package.json'), JSON.stringify(manifestForBuilding()));
  run('npm', ['ci', '--include=dev', ...NPM_FLAGS]);

  const version = run('node', ['--version'], { env: withTools, stdio: 'pipe', encoding: 'utf8' });
  if (parseInt(version.slice(1)) < 24) throw new Error('this platform needs Node 24 or later');
  compile(dir);
  run('node', ['apps/cli/bundle.js'], { env: withTools });
  run('vite', ['build', '--logLevel=warn'], { env: withTools, cwd: join(dir, 'apps/web') });
  run('npm', ['prune', '--omit=dev', ...NPM_FLAGS]);
}

/** A file at a time. `tsc -b` also writes declarations, which is slow, and fails anywhere under a node_modules. */
function compile(dir) {
  const ts = createRequire(join(dir, 'package.json'))('typescript');
  const { target, experimentalDecorators, emitDecoratorMetadata, verbatimModuleSyntax } =
    readJson('tsconfig.base.json').compilerOptions;
  const compilerOptions = {
    target,
    experimentalDecorators,
    emitDecoratorMetadata,
    verbatimModuleSyntax,
    module: 'esnext',
  };
  const sources = ['apps', 'libs']
    .flatMap((top) => fs.readdirSync(join(PACKAGE, top), { recursive: true }).map((path) => join(top, path)))
    .filter((path) => /^(?!apps\/web\/)\w+\/[\w-]+\/src\/.*(?<!\.d)\.ts$/.test(path));
  for (const fileName of sources) {
    const source = fs.readFileSync(join(dir, fileName), 'utf8');
    const output = join(dir, fileName.replace('/src/', '/dist/').replace(/ts$/, 'js'));
    fs.mkdirSync(dirname(output), { recursive: true });
    fs.writeFileSync(output, ts.transpileModule(source, { fileName, compilerOptions }).outputText);
  }
}

/** Of the development tools, a build needs only the compiler and the bundler. */
function manifestForBuilding() {
  const { name, workspaces, devDependencies } = readJson('package.json');
  const { rolldown, typescript } = devDependencies;
  return { name, private: true, workspaces, devDependencies: { rolldown, typescript } };
}

function readJson(name) {
  return JSON.parse(fs.readFileSync(join(PACKAGE, name), 'utf8'));
}

/** The folder gets its name last, so a build that was interrupted is never run, and of two at once one wins. */
function install() {
  const dir = fs.mkdtempSync(`${RUNTIME}-`);
  try {
    console.error('Installing and building Precedent, which takes a minute or two…');
    build(dir);
    fs.chmodSync(dir, fs.statSync(PACKAGE).mode);
    if (!fs.existsSync(RUNTIME)) fs.renameSync(dir, RUNTIME);
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

/**
 * To prepare a git URL, npm runs itself in a temporary clone, and passes `--global` on. That run leaves a link to
 * the clone where the package is about to be unpacked, and the clone is then deleted. So put a folder back.
 */
function unlinkTemporaryClone() {
  const {
    _PACOTE_NO_PREPARE_: isPreparing,
    npm_config_global_prefix: prefix,
    npm_package_name: name,
  } = process.env;
  if (!isPreparing || !prefix || !name) return;
  const link = join(prefix, 'lib/node_modules', name);
  if (!fs.existsSync(link) || fs.realpathSync(link) !== fs.realpathSync(PACKAGE)) return;
  fs.unlinkSync(link);
  fs.mkdirSync(link);
}

// Ctrl-C reaches the running tool too, whose failure then removes the unfinished folder.
process.on('SIGINT', () => undefined);
const isCheckout = fs.existsSync(join(PACKAGE, 'precedent'));
try {
  if (isCheckout) unlinkTemporaryClone();
  else if (!fs.existsSync(RUNTIME)) install();
} catch (error) {
  console.error(`error: Precedent could not be built in ${PACKAGE}: ${error.message}`);
  console.error(`Mend that, then run this as the folder's owner: node ${fileURLToPath(import.meta.url)}`);
  process.exitCode = 1;
}
