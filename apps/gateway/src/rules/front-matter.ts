const FRONT_MATTER = /^\s*---[ \t]*\n((?:[\w-]+[ \t]*:|#|\n)[^]*?)?^---[ \t]*$/my;
const FIELD = /^([\w-]+)[ \t]*:(.*(?:\n(?![\w-]+[ \t]*:).*)*)/gm;

export interface WithFrontMatter {
  /** Each field's value as it is written, by its name in lower case. */
  readonly fields: ReadonlyMap<string, string>;
  /** The text with the front matter's lines left blank, so that the rest keep their numbers. */
  readonly body: string;
}

/** No YAML parser will do: editors write `globs: *.ts,*.tsx`, and descriptions with a colon in them. */
export function splitFrontMatter(text: string): WithFrontMatter {
  const [whole = '', inner = ''] = new RegExp(FRONT_MATTER).exec(text) ?? [];
  const fields = inner
    .matchAll(FIELD)
    .map(
      ([, name = '', value = '']) => [name.toLowerCase(), value.replace(/(^|\s)#.*/g, '').trim()] as const,
    );
  return { fields: new Map(fields), body: whole.replace(/.+/g, '') + text.slice(whole.length) };
}

/** A field's items, whether it is a list of either YAML kind, or text with commas. A comma in braces is a glob's. */
export function itemsOf(value = ''): string[] {
  const bare = value.replace(/^\[([^]*)\]$|^[|>][+-]?\n/, '$1');
  return (bare.match(/(?:\{[^}\n]*\}|[^,\n])+/g) ?? [])
    .map((item) => item.replace(/^\s*(- +)?["'`]*|["'`]*\s*$/g, '').trim())
    .filter((item) => /[^!./\s-]/.test(item) && item !== 'null');
}
