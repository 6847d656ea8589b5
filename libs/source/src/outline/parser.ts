import type * as AstGrep from '@ast-grep/napi';
import type { Language } from '../language.js';

// Graph's matcher runs this file as TypeScript in a process of its own, so it imports only types from beside it.
export type SyntaxNode = AstGrep.SgNode;
export type SyntaxRule = AstGrep.Rule;

const BUILT_IN: Partial<Record<Language, string>> = {
  typescript: 'TypeScript',
  tsx: 'Tsx',
  javascript: 'JavaScript',
};

let registered: Promise<void> | undefined;

/** Loads native code on first use, so that a change with no source in it never pays for any. */
export async function parse(language: Language, text: string): Promise<AstGrep.SgNode> {
  const astGrep = await import('@ast-grep/napi');
  const builtIn = BUILT_IN[language];
  if (builtIn === undefined) await (registered ??= registerGrammars(astGrep));
  const tree = await astGrep.parseAsync(builtIn ?? language, text);
  return tree.root();
}

/** ast-grep heeds only a process's first registration, so these grammars cannot load one by one. */
async function registerGrammars(astGrep: typeof AstGrep): Promise<void> {
  astGrep.registerDynamicLanguage({
    csharp: (await import('@ast-grep/lang-csharp')).default,
    go: (await import('@ast-grep/lang-go')).default,
    java: (await import('@ast-grep/lang-java')).default,
    kotlin: (await import('@ast-grep/lang-kotlin')).default,
    php: (await import('@ast-grep/lang-php')).default,
    python: (await import('@ast-grep/lang-python')).default,
    ruby: (await import('@ast-grep/lang-ruby')).default,
    rust: (await import('@ast-grep/lang-rust')).default,
  });
}
