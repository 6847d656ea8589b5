import type { Bus } from '@precedent/bus';
import {
  hasCode,
  inBatches,
  messageOf,
  NO_RULE_FILES,
  NO_RULES,
  PATIENTLY,
  ReadRuleFiles,
  type Rulebook,
} from '@precedent/contracts';
import type { ReviewFile } from '../change/source-file.js';
import { queriesFor, USUAL_QUERIES } from '../recall/queries.js';
import { assembleRulebook, joinRules } from '../rulebook/assemble.js';
import type { OpenedChange } from './review-context.js';

/** The rules for the files under review. A review without memory keeps only the instructions of `.precedent.yml`. */
export async function readRulebook(
  bus: Bus,
  { request, change, notes }: OpenedChange,
  files: readonly ReviewFile[],
): Promise<Rulebook> {
  const { scope, useMemory } = request;
  const [paths] = inBatches(files.map(({ path }) => path));
  if (!paths) return NO_RULES;
  const found = await bus
    .request(ReadRuleFiles, { scope, change: request.change, paths }, PATIENTLY)
    .catch((error: unknown) => {
      // The review is tried again, as for any other read of a gateway that is away.
      if (hasCode(error, 'unavailable')) throw error;
      notes.problem(`The rule files were not read: ${messageOf(error)}`);
      return NO_RULE_FILES;
    });
  const queries = queriesFor(files).slice(0, USUAL_QUERIES);
  const { rules, omitted, pickedFrom, notices } = useMemory
    ? await assembleRulebook(bus, found, { scope, paths, queries, ignore: change.config.ignore })
    : joinRules({ ...found, rules: found.rules.filter(({ group }) => group === 'instruction') }, NO_RULES);
  for (const notice of notices) notes.notice(notice);
  notes.recalled.push(...rules.filter(({ source }) => source !== 'file'));
  return { rules, omitted, pickedFrom, notices, filesUrl: found.filesUrl };
}
