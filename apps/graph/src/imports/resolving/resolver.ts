import { languageOf, type Language } from '@precedent/source';
import { goResolver } from './go.js';
import { javascriptResolver } from './javascript.js';
import type { Layout, Link, Resolver } from './layout.js';
import { CSHARP, JVM, namespaceResolver, PHP, RUBY } from './namespaces.js';
import { pythonResolver } from './python.js';
import { rustResolver } from './rust.js';

type Factory = (layout: Layout) => Resolver;

const jvm: Factory = (layout) => namespaceResolver(layout, JVM);

const FACTORIES: Record<Language, Factory> = {
  typescript: javascriptResolver,
  tsx: javascriptResolver,
  javascript: javascriptResolver,
  python: pythonResolver,
  go: goResolver,
  rust: rustResolver,
  java: jvm,
  kotlin: jvm,
  csharp: (layout) => namespaceResolver(layout, CSHARP),
  php: (layout) => namespaceResolver(layout, PHP),
  ruby: (layout) => namespaceResolver(layout, RUBY),
};

/** Links any file to the others of the repository that it imports. What comes from outside has no link. */
export function resolverFor(layout: Layout): Resolver {
  const made = new Map<Factory, Resolver>();
  return (path, facts) => {
    const language = languageOf(path);
    if (!language) return [];
    const resolve = made.get(FACTORIES[language]) ?? FACTORIES[language](layout);
    made.set(FACTORIES[language], resolve);
    const distinct = new Map<string, Link>();
    for (const link of resolve(path, facts)) {
      const key = `${link.to}\0${link.symbol}\0${link.local}\0${link.role}`;
      if (link.to !== path && !distinct.has(key)) distinct.set(key, link);
    }
    return [...distinct.values()];
  };
}
