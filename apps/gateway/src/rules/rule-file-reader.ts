import { posix } from 'node:path';
import { EXCLUSIONS, exclusionByPath, isIgnored } from '@precedent/change';
import { parseInstructions, pathMatcher, REPO_CONFIG_PATH } from '@precedent/config';
import {
  COMMITTED_MEMORY_PATH,
  hasCode,
  type FileRule,
  type LeftOut,
  type RuleFile,
  type RuleFiles,
  type Scope,
} from '@precedent/contracts';
import type { Git } from '../git/run-git.js';
import { committedAt, readCommittedMemory } from '../pinned/committed-memory.js';
import { redactorOf } from '../pinned/messages.js';
import { committedLessons } from './committed-lessons.js';
import { fileRule, type Origin } from './file-rule.js';
import { splitFrontMatter } from './front-matter.js';
import { reachOf, reachWithin, type Reach } from './reach.js';
import { RuleTree, type Read, type TreeTerms } from './rule-tree.js';
import { includesOf, isProse, sectionsOf } from './sections.js';

/** As deep as Claude Code follows them. */
const MAX_INCLUDE_DEPTH = 5;
/** Other projects' guides, blank forms, and translations. */
const NOT_THE_TEAMS =
  /(^|\/)(fixtures?|testdata)\/|template[^/]*$|(^|\/)(i18n|translations|locales?)\/|(^|\/)docs?\/(?!en\/|go\/|js\/|ts\/|py\/|ui\/|ci\/)[a-z]{2}([-_][a-z]{2,4})?\//i;

export interface RulesWanted extends TreeTerms {
  readonly scope: Scope;
  /** Empty for every rule. */
  readonly paths: readonly string[];
}

/** A file that holds for the wanted paths, with the chain of files that included it. */
interface Applying {
  readonly read: Read;
  readonly reach: Reach;
  readonly folder: string;
  readonly includers: readonly string[];
}

/** Reads the rules that one commit gives for some paths. */
export async function readRuleFiles(git: Git, commit: string, wanted: RulesWanted): Promise<RuleFiles> {
  const [tree, seconds] = await Promise.all([RuleTree.open(git, commit, wanted), committedAt(git, commit)]);
  const origin = { scope: wanted.scope, createdAt: new Date(seconds * 1000).toISOString() };
  const reader = new RuleFileReader(tree, origin, wanted);
  await reader.readFiles();
  if (tree.has(COMMITTED_MEMORY_PATH)) await reader.readMemory(git, commit);
  return reader.result();
}

class RuleFileReader {
  private readonly rules = new Map<string, FileRule>();
  private readonly leftOut: LeftOut[] = [];
  private readonly notices = new Set<string>();

  constructor(
    private readonly tree: RuleTree,
    private readonly origin: Origin,
    private readonly wanted: RulesWanted,
  ) {}

  async readFiles(): Promise<void> {
    const files = (await this.tree.ruleFiles()).filter((file) => this.mayApply(file));
    const reads = await this.tree.read(files.map(({ path }) => path));
    let level = files.flatMap((file, at) => (reads[at] && this.open(file, reads[at])) ?? []);
    const seen = new Set<string>();
    while (level.length > 0) {
      const included: (Omit<Applying, 'read'> & { path: string })[] = [];
      for (const file of level) {
        const key = JSON.stringify([file.read.path, file.reach.appliesTo, file.reach.group]);
        if (!seen.has(key)) included.push(...this.take(file));
        seen.add(key);
      }
      const next = await this.tree.read(included.map(({ path }) => path));
      level = included.flatMap((file, at) => (next[at] ? { ...file, read: next[at] } : []));
    }
  }

  async readMemory(git: Git, commit: string): Promise<void> {
    if (this.wanted.patched?.some(({ path }) => path === COMMITTED_MEMORY_PATH)) {
      this.refuse(
        COMMITTED_MEMORY_PATH,
        'the patch edits it, and names no base commit; review it with --base',
      );
      return;
    }
    try {
      const rows = await readCommittedMemory(git, commit);
      for (const rule of committedLessons(this.origin, rows, (path) => isIgnored(path, this.wanted.config)))
        if (this.applies(rule)) this.add(rule);
    } catch (error) {
      if (!hasCode(error, 'invalid-input', 'too-large')) throw error;
      this.notices.add(`The committed memory was not used: ${error.message}`);
    }
  }

  /** A file's name may hold a secret too. */
  async result(): Promise<RuleFiles> {
    const [rules, leftOut, notices] = [[...this.rules.values()], this.leftOut, [...this.notices]];
    const safe = await redactorOf([
      ...rules.flatMap(({ document, why, appliesTo }) => [document, why, ...appliesTo]),
      ...leftOut.flatMap(({ document, reason }) => [document, reason]),
      ...notices,
    ]);
    return {
      rules: rules.map((rule) => ({
        ...rule,
        document: safe(rule.document),
        why: safe(rule.why),
        appliesTo: rule.appliesTo.map(safe),
      })),
      leftOut: leftOut.map(({ document, reason }) => ({ document: safe(document), reason: safe(reason) })),
      notices: notices.map(safe),
    };
  }

  private mayApply({ path, format, folder }: RuleFile & { path: string }): boolean {
    const { paths } = this.wanted;
    if (format === 'guide' && NOT_THE_TEAMS.test(path)) return false;
    // What is vendored or generated is not reviewed, so its rules are nobody's here.
    if (exclusionByPath(`${folder}_`, { ignore: [] })) return false;
    return paths.length === 0 || paths.some((one) => `${one}/`.startsWith(folder));
  }

  private applies({ appliesTo }: Pick<Reach, 'appliesTo'>): boolean {
    const { paths } = this.wanted;
    return paths.length === 0 || appliesTo.length === 0 || paths.some(pathMatcher(appliesTo));
  }

  private open(file: RuleFile, read: Read): Applying | undefined {
    if (read.problem !== undefined) {
      // Ignoring a folder of documents is usual, and no news on every review.
      this.refuse(
        read.path,
        read.problem,
        file.format === 'guide' && read.problem === EXCLUSIONS.ignored.reason,
      );
    } else if (file.format === 'config') {
      this.takeInstructions(file.folder, read.text);
    } else {
      const reach = reachOf(file, splitFrontMatter(read.text).fields);
      if (typeof reach === 'string') this.refuse(read.path, reach, true);
      else if (this.applies(reach)) return { read, reach, folder: file.folder, includers: [] };
    }
    return undefined;
  }

  private takeInstructions(folder: string, file: string): void {
    const document = folder + REPO_CONFIG_PATH;
    try {
      const { instructions, otherKeys } = parseInstructions(file);
      for (const { paths, text, line } of instructions) {
        const reach = reachWithin(folder, paths, 'instruction');
        const wording = { document, line, title: 'Instruction', text: text.trim() };
        if (this.applies(reach)) this.add(fileRule(this.origin, wording, reach));
      }
      for (const { key, line } of folder ? otherKeys : []) {
        this.notices.add(
          `${document}, line ${line}: ${JSON.stringify(key)} was not applied. A nested file holds only instructions; set the rest in the root's ${REPO_CONFIG_PATH}.`,
        );
      }
    } catch (error) {
      if (!hasCode(error, 'invalid-input', 'too-large')) throw error;
      // A review reports a mistake in the root's file by itself.
      if (folder) this.notices.add(`${folder}${error.message} Its instructions were not applied.`);
    }
  }

  /** Adds a file's sections, and answers with the files that it includes. */
  private take({ read, reach, folder, includers }: Applying): (Omit<Applying, 'read'> & { path: string })[] {
    const { path: document, text: whole, problem } = read;
    if (problem !== undefined) {
      this.refuse(document, problem);
      return [];
    }
    const { body } = isProse(document) ? splitFrontMatter(whole) : { body: whole };
    const includes = isProse(document) && reach.group !== 'guide' ? includesOf(body) : [];
    const why = includers.length > 0 ? `${includers.at(-1)} includes it. ${reach.why}` : reach.why;
    for (const { headings, text, line } of sectionsOf(document, body)) {
      const title = headings.join(' › ') || posix.basename(document);
      const isOnlyIncludes = text.split(/\s+/).every((word) => includes.includes(word.replace(/^@/, '')));
      if (!isOnlyIncludes)
        this.add(fileRule(this.origin, { document, line, title, text }, { ...reach, why }));
    }

    return includes.flatMap((name) => {
      const beside = posix.join(posix.dirname(document), name);
      // Cursor reads a path from the project's root.
      const path = [beside, posix.join(folder, name), posix.join('.', name)].find((one) =>
        this.tree.has(one),
      );
      if (path === undefined) {
        if (/^(~?\/|\.\.\/)/.test(beside) || /^~?\//.test(name))
          this.refuse(name, `${document} includes it, but it is outside the repository`, true);
        // Any other name is a person or a package.
        else if (/\.mdc?$/i.test(name))
          this.refuse(beside, `${document} includes it, but it is not committed`, true);
        return [];
      }
      if (path === document || includers.includes(path)) return [];
      if (includers.length >= MAX_INCLUDE_DEPTH) {
        this.refuse(path, `included more than ${MAX_INCLUDE_DEPTH} files deep`);
        return [];
      }
      // Code and data are included as examples, and must not crowd out the rules.
      const group = isProse(path) ? reach.group : 'guide';
      return { path, reach: { ...reach, group }, folder, includers: [...includers, document] };
    });
  }

  /** The same words count once, wherever either copy holds. */
  private add(rule: FileRule): void {
    const title = rule.title.replace(/^(AGENTS|CLAUDE)\.md/i, '');
    const hasExceptions = rule.appliesTo.some((pattern) => pattern.startsWith('!'));
    const key = JSON.stringify([
      title,
      rule.text,
      rule.group === 'instruction',
      hasExceptions && rule.appliesTo,
    ]);
    const first = this.rules.get(key);
    if (!first) return void this.rules.set(key, rule);
    const isWider = rule.appliesTo.length === 0 && first.appliesTo.length > 0;
    const both = first.appliesTo.length === 0 ? [] : [...new Set([...first.appliesTo, ...rule.appliesTo])];
    const group = first.group === 'guide' ? rule.group : first.group;
    this.rules.set(key, isWider ? rule : { ...first, group, appliesTo: both });
  }

  private refuse(document: string, reason: string, isExpected = false): void {
    if (this.leftOut.some((one) => one.document === document)) return;
    this.leftOut.push({ document, reason });
    if (!isExpected) this.notices.add(`The rules in ${document} were not read (${reason}).`);
  }
}
