import { SETTING_NAMES } from '@precedent/config';
import type { Process } from '../../terminal.js';

/** The settings that the demo heeds. Any other, even one that is added later, could lead it to real data. */
const HEEDED =
  /^((ANTHROPIC|OPENAI|HF|XDG)_.*|PRECEDENT_(PROVIDER|MODEL(_.*)?|EMBEDDING_MODEL|MAX_OUTPUT_TOKENS|BUNDLE_TOKENS|DEPTH|LOG_LEVEL|ADMIN_TOKEN))$/;

export function demoEnvironment(env: Process['env'], home: string): Process['env'] {
  const kept = Object.entries(env).filter(([name]) => HEEDED.test(name) || !SETTING_NAMES.includes(name));
  return { ...Object.fromEntries(kept), PRECEDENT_HOME: home };
}
