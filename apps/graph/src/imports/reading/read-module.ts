import { hash } from 'node:crypto';
import type { Language } from '@precedent/source';
import { parse } from '@precedent/source/parser';
import type { ModuleFacts, Part } from '../facts.js';
import { headOf, MAX_SEGMENTS } from '../names.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { javascript } from './javascript.js';
import { java, kotlin } from './jvm.js';
import { mask } from './masked-text.js';
import { php } from './php.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';
import { dotted, type Reading, type Syntax } from './syntax.js';

const SYNTAXES: Record<Language, Syntax> = {
  typescript: javascript,
  tsx: javascript,
  javascript,
  python,
  go,
  java,
  kotlin,
  rust,
  ruby,
  php,
  csharp,
};

/** A line break after these is no mere layout: in JavaScript and others it ends the statement. */
const ENDS_AT_LINE = /\b(return|yield|break|continue)[ \t\r]*\n/g;

/** Before `(`, `[` or an operator, a semicolon parts what a line break would not. */
const OPTIONAL_SEMICOLON = /;(?=[ \t\r]*\n\s*[\w$@#])/g;
const LAST_SEMICOLON = /;(?=\s*(\}|$))/g;

function withoutLayout(written: string, { indents, emptyStatement }: Syntax): string {
  if (indents) return written.replace(/\s*\n|(?<=\S)[ \t]+/g, '');
  const ended =
    emptyStatement === undefined
      ? written.replace(ENDS_AT_LINE, '$1;')
      : written.replace(OPTIONAL_SEMICOLON, '').replace(ENDS_AT_LINE, '$1;').replace(LAST_SEMICOLON, '');
  return ended.replace(/\s+/g, '');
}

/** A file with syntax errors gives what still parses. */
export async function readModule(language: Language, text: string, blob: string): Promise<ModuleFacts> {
  const syntax = SYNTAXES[language];
  const root = await parse(language, text);
  const { code, bare, shape } = mask(root, text, syntax);
  const reading = syntax.read(root, (node) => {
    const { start, end } = node.range();
    return code.slice(start.index, end.index).trim();
  });
  const digestOf = (written: string): string => {
    // Two secrets read alike once they are redacted, so such code counts as changed whenever its file is.
    const salt = written.includes('[REDACTED:') ? blob : '';
    return hash('sha256', salt + withoutLayout(written, syntax), 'base64').slice(0, 8);
  };

  const declared = new Set(reading.statements.flatMap(({ names }) => names));
  const keep = keeperOf(syntax, reading, declared);
  const parts = reading.statements.flatMap(({ node, names, scope, uses = [] }): Part | [] => {
    const { start, end } = node.range();
    const written = shape.slice(start.index, end.index);
    if (written.trim() === '') return [];
    const mentions = bare.slice(start.index, end.index);
    // `app.use(…)` and `Cart.prototype.total = …` alter what they start with.
    const altered = /^[\w$]+(?=\s*[.[])/.exec(mentions)?.[0] ?? '';
    const used = [...new Set(mentions.match(syntax.reference))].flatMap(keep);
    return {
      names: names.length === 0 && altered !== '' && declared.has(altered) ? [altered] : [...names],
      uses: [...new Set([...used, ...uses])].join(' '),
      digest: digestOf(written),
      scope,
    };
  });
  return { is: 'module', digest: digestOf(shape), imports: reading.imports, parts, exports: reading.exports };
}

/** Most words of a file name nothing that another part could declare, and are left out. */
function keeperOf(
  syntax: Syntax,
  { imports }: Reading,
  declared: ReadonlySet<string>,
): (reference: string) => string[] {
  const bound = new Set(
    imports.flatMap(({ as, role }) => (role === 'binds' || role === 'both' ? headOf(as) : [])),
  );
  const isOpen = syntax.isOpen || bound.has('');
  return (reference) => {
    const name = dotted(reference).replace(/^(module\.)?exports\./, '');
    const head = headOf(name);
    if (syntax.shorten) return syntax.shorten(name, imports);
    if (bound.has(head) || (isOpen && /(^|\.)[A-Z]/.test(name)))
      return [name.split('.', MAX_SEGMENTS).join('.')];
    return isOpen || declared.has(head) ? [head] : [];
  };
}
