import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import {
  GetRules,
  hasCode,
  inBatches,
  ListTree,
  NO_RULE_FILES,
  OpenGitChange,
  PATIENTLY,
  PinRepository,
  PrecedentError,
  ReadChangeConfig,
  ReadRuleFiles,
  RULEBOOK_TOKENS,
  ruleTokens,
  type ChangeRef,
  type InputOf,
  type OutputOf,
  type Rule,
} from '@precedent/contracts';
import type { Command } from 'commander';
import type { Context, Place, ScopeOptions } from '../context.js';
import { examples, formatOption, withScope } from '../options.js';
import { oneLine, type Terminal } from '../terminal.js';

interface RulesOptions extends ScopeOptions {
  readonly format: 'text' | 'json';
}

type Wanted = Omit<InputOf<typeof GetRules>, 'scope'>;

const NO_COMMIT = 'HEAD names no commit, and a rule file holds only once it is committed.';

export function addRulesCommand(program: Command, context: Context): void {
  withScope(program.command('rules'))
    .description('show the rules that a review of these paths would get, and where each comes from')
    .argument('[paths...]', 'files or folders (default: every rule)')
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(['precedent rules src/billing/', 'what holds for that folder, as of HEAD']),
    )
    .action(rules.bind(null, context));
}

function rules(context: Context, paths: string[], options: RulesOptions): Promise<void> {
  const { terminal } = context;
  return context.inScope('rules', options, async (place) => {
    const wanted = await readCheckout(context, place, paths);
    const rulebook = await place.bus.request(GetRules, { scope: place.scope, ...wanted }, PATIENTLY);
    terminal.notices(rulebook.notices);
    if (options.format === 'json') terminal.json(rulebook);
    else terminal.result(rulebookText(terminal, rulebook));
  });
}

/** Reads the rule files here, unless only a server can reach the repository. */
async function readCheckout(context: Context, { bus, scope, code }: Place, given: string[]): Promise<Wanted> {
  if (!code || (context.isRemote && !('dir' in code))) return { paths: given };
  const change = await ('dir' in code
    ? bus.request(OpenGitChange, { dir: code.dir, base: 'HEAD', head: 'HEAD' }).catch((error: unknown) => {
        if (!hasCode(error, 'invalid-input')) throw error;
      })
    : bus.request(PinRepository, { from: code }, PATIENTLY));
  if (!change)
    return { paths: given, checkout: { files: { ...NO_RULE_FILES, notices: [NO_COMMIT] }, ignore: [] } };
  const all = 'dir' in code ? await filesAt(context, { bus, change, root: code.dir }, given) : given;
  const [paths = []] = inBatches(all, 2000);
  const [found, { ignore }] = await Promise.all([
    bus.request(ReadRuleFiles, { scope, change, paths }, PATIENTLY),
    bus.request(ReadChangeConfig, { change }),
  ]);
  // One request holds many times the budget, so the rest would not have fitted.
  const [sent = [], ...rest] = inBatches(found.rules);
  const unsent = new Set(rest.flat().map(({ document }) => document));
  const leftOut = [
    ...found.leftOut,
    ...[...unsent].map((document) => ({ document, reason: 'far over the budget' })),
  ];
  if (found.rules.length === 0) found.notices.push('No committed rule file holds for these paths.');
  if (paths.length < all.length) found.notices.push(`Only the first ${paths.length} files were looked up.`);
  return { paths, checkout: { files: { ...found, rules: sent, leftOut }, ignore } };
}

/** Paths from the repository's root. A folder stands for its files, and the root for every rule. */
async function filesAt(
  context: Context,
  { bus, change, root }: Pick<Place, 'bus'> & { change: ChangeRef; root: string },
  given: readonly string[],
): Promise<string[]> {
  const fromRoot = (path: string): string | undefined => {
    const inner = relative(root, path).split(sep).join('/');
    return /^\.\.(\/|$)/.test(inner) || isAbsolute(inner) ? undefined : inner;
  };
  const paths = given.map((path) => {
    const isInside = fromRoot(context.resolve('.')) !== undefined;
    const inner = fromRoot(context.resolve(path)) ?? (isInside ? undefined : fromRoot(resolve(root, path)));
    if (inner !== undefined) return inner;
    throw new PrecedentError(
      'invalid-input',
      `${JSON.stringify(path)} is outside the repository, ${JSON.stringify(root)}.`,
    );
  });
  if (paths.includes('')) return [];
  if (!paths.some((path) => statSync(resolve(root, path), { throwIfNoEntry: false })?.isDirectory()))
    return paths;
  const { files } = await bus.request(ListTree, { change, at: 'base' }, PATIENTLY);
  return paths.flatMap((path) => {
    const inside = files.filter((file) => file.path.startsWith(`${path}/`));
    return inside.length > 0 ? inside.map((file) => file.path) : path;
  });
}

function rulebookText(
  terminal: Terminal,
  { rules, leftOut, omitted, tokens }: OutputOf<typeof GetRules>,
): string {
  const sourceOf = ({ source, document, scope }: Rule): string =>
    source === 'file' ? (document ?? '') : `${source === 'lesson' ? 'Lessons of' : 'From'} ${scope}`;
  const sources = Map.groupBy(
    rules,
    (rule) => `${sourceOf(rule)}\n${rule.source === 'file' ? rule.why : ''}`,
  );
  const blocks = [...sources].map(([heading, same]) => {
    const [source = '', why = ''] = heading.split('\n');
    const lines = same.flatMap((rule) => [
      `  ${terminal.style('dim', rule.line === undefined ? rule.id : `line ${rule.line}`)}  ${oneLine(rule.title)}  ${terminal.style('dim', `(${ruleTokens(rule)} tokens)`)}`,
      ...(rule.text === rule.title ? [] : [`    ${excerpt(rule.text)}`]),
      ...(why ? [] : [`    ${terminal.style('dim', oneLine(rule.why))}`]),
    ]);
    return [`${terminal.style('bold', oneLine(source))}  ${oneLine(why)}`.trimEnd(), ...lines].join('\n');
  });
  const absent = [...Map.groupBy(leftOut, ({ document, reason }) => `${document}: ${reason}`)].map(
    ([what, same]) => {
      const lines = same.flatMap(({ line }) => line ?? []);
      const shown = `${lines.slice(0, 8).join(', ')}${lines.length > 8 ? ` and ${lines.length - 8} more` : ''}`;
      return `  ${oneLine(what)}${lines.length > 0 ? ` (at line ${shown})` : ''}`;
    },
  );
  const total = `Rules in force: ${rules.length}, in about ${tokens} of ${RULEBOOK_TOKENS} tokens.`;
  return [
    ...blocks,
    ...(absent.length > 0 ? [[terminal.style('bold', 'Left out'), ...absent].join('\n')] : []),
    omitted > 0 ? `${total} Over the budget: ${omitted}.` : total,
  ].join('\n\n');
}

function excerpt(text: string): string {
  const characters = Array.from(oneLine(text));
  return characters.length > 100 ? `${characters.slice(0, 100).join('')}…` : characters.join('');
}
