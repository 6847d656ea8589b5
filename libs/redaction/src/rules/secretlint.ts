import { secretAt, type Secret } from '../secret.js';

type Scanner = (text: string) => Promise<Secret[]>;

const RULE_PREFIX = '@secretlint/secretlint-rule-';

const LEFT_OUT = new Set([
  // Obeys `secretlint-disable` comments, and a change must not be able to switch redaction off.
  'filter-comments',
  // Goes by file name, and reads the disk. The key in a service account's file is found as a private key.
  'gcp',
  // These report the code around a secret along with it. Our own rules mark the secret alone.
  'privatekey',
  'basicauth',
  'database-connection-string',
]);

const KINDS: Readonly<Record<string, string>> = {
  '1password': '1Password token',
  anthropic: 'Anthropic API key',
  aws: 'AWS secret key',
  github: 'GitHub token',
  gitlab: 'GitLab token',
  groq: 'Groq API key',
  'hashicorp-vault': 'Vault token',
  huggingface: 'Hugging Face token',
  npm: 'npm token',
  openai: 'OpenAI API key',
  sendgrid: 'SendGrid API key',
  stripe: 'Stripe key',
};

/** Secretlint compares every report with every other, so a long text is scanned a window at a time. */
const WINDOW = 64 * 1024;
/** More than the longest token that any of its rules matches. */
const OVERLAP = 13 * 1024;
/** Enough for a rule to see what precedes a token. */
const LEAD = 64;

let scanner: Promise<Scanner> | undefined;

/** The tokens that secretlint's recommended preset knows by their shape. */
export async function findVendorTokens(text: string): Promise<Secret[]> {
  const scan = await (scanner ??= loadScanner());
  const secrets: Secret[] = [];
  for (let start = 0; start < text.length; start += WINDOW) {
    const offset = Math.max(0, start - LEAD);
    for (const { kind, spans } of await scan(text.slice(offset, start + WINDOW + OVERLAP))) {
      const own = spans.filter(
        (span) => offset + span.start >= start && offset + span.start < start + WINDOW,
      );
      secrets.push(
        ...own.map((span) => secretAt(kind, 'certain', offset + span.start, span.end - span.start)),
      );
    }
  }
  return secrets;
}

async function loadScanner(): Promise<Scanner> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // It is on by default, and keeps some sixty performance marks from every scan for good.
  secretLintProfiler.setEnabled(false);
  const rules = preset.rules
    .map((rule) => ({ id: rule.meta.id.replace(RULE_PREFIX, ''), rule }))
    .filter(({ id }) => !LEFT_OUT.has(id));

  return async (text) => {
    // Secretlint drops a leading BOM, which would shift every offset.
    const content = text.replace(/^\uFEFF/, ' ');
    const { messages } = await lintSource({
      source: { content, filePath: 'text', contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    });
    return messages.map(({ ruleId, range: [start, end], data }) => {
      // The AWS rule's range has the length of the key, but starts at the name that it is assigned to.
      const key =
        data && 'KEY' in data && typeof data.KEY === 'string' ? content.indexOf(data.KEY, start) : -1;
      return secretAt(kindOf(ruleId), 'certain', Math.max(start, key), end - start);
    });
  };
}

function kindOf(rule: string): string {
  return KINDS[rule] ?? `${rule.charAt(0).toUpperCase()}${rule.slice(1)} token`;
}
