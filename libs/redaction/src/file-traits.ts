/** What a file's path says about how to read it. */
export interface FileTraits {
  /** Empty for text from no file, such as a commit message or a field of a record. */
  path: string;
  /** A word without quotes is an identifier in `code`, and a value in `config` and `shell`. */
  syntax: 'code' | 'config' | 'shell' | 'text';
  /** Tests and examples are full of credentials that open nothing, and translations of labels for them. */
  purpose: 'live' | 'test' | 'example' | 'translation';
}

const SYNTAXES: readonly (readonly [FileTraits['syntax'], RegExp])[] = [
  [
    'code',
    /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|ipynb|rb|rake|erb|go|rs|java|kts?|scala|sbt|groovy|gradle|cs|fs|vb|swift|mm?|[ch](?:c|h|pp|xx)?|php|p[lm]|lua|r|jl|dart|exs?|erl|clj[sc]?|hs|ml|zig|nim|nix|sol|sql|tf|hcl|bicep|jsonnet|proto|graphql|prisma|s?css|less|html?|ps1)$|(?:^|\/)(?:Jenkins|Gem|Vagrant|Fast|Rake)file$/i,
  ],
  [
    'shell',
    /\.(?:(?:ba|z|k|fi)?sh|bat|cmd|mk)$|(?:^|[/.])(?:(?:Docker|Container|Make|Proc)file[^/]*|(?:ba|z)shrc|\w*profile|envrc|crontab)$/i,
  ],
  [
    'config',
    /(?:^|[/.])env(?:\.[^/]+)?$|\.(?:ya?ml|properties|ini|cfg|cnf|conf|config|toml|tfvars|service|xcconfig|secrets?)(?:\.\w+)?$|(?:^|\/)(?:\.\w+(?:rc|cfg)|credentials|config|secrets)$/i,
  ],
];

const PURPOSES: readonly (readonly [FileTraits['purpose'], RegExp])[] = [
  [
    'test',
    /(?:^|\/)(?:[\w.-]+[_.-])?_*(?:t|(?:[a-z]+(?<!la|con|pro|at|grea|fas))?tests?|specs?|testing|test_?data|test-[\w-]+|fixtures?|mocks?|snapshots|e2e|cypress|cassettes|benchmarks?)_*\/|(?:^|[/_.-])(?:tests?|spec|fixtures?|mocks?|conftest|stories)[_.-][^/]*$|[a-z\d](?:Tests?|Spec|IT)\.\w+$|\.(?:test|testing|snap)$|(?:^|\/)ci\/[^/]*values\.ya?ml$/,
  ],
  [
    'translation',
    /(?:^|\/)(?:locales?|lang|languages|i18n|l10n|translations?)\/|\.(?:pot?|xli?ff?|arb)$|(?:^|\/)messages[^/]*\.properties$/i,
  ],
  [
    'example',
    /(?:^|\/)(?:docs?|docs_src|documentation|examples?|samples?|demos?|tutorials?)\/|\.(?:mdx?|rst|adoc)$|[._-](?:example|sample|template|dist)(?:\.\w+)?$/i,
  ],
];

export function traitsOf(path: string): FileTraits {
  const tail = path.slice(-300);
  return {
    path: tail,
    syntax: SYNTAXES.find(([, pattern]) => pattern.test(tail))?.[0] ?? 'text',
    purpose: PURPOSES.find(([, pattern]) => pattern.test(tail))?.[0] ?? 'live',
  };
}
