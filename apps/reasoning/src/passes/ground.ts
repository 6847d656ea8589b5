import { pathMatcher } from '@precedent/config';
import { pathsOf } from '../bundles/bundle.js';
import { toContextFile, type SourceFile } from '../change/source-file.js';
import { fileNamed, groundDraft } from '../grounding/ground.js';
import { isSerious } from '../grounding/quality-bar.js';
import type { Answer } from './find.js';
import type { PassContext } from './passes.js';
import { requote } from './requote.js';
import { UnusableAnswer, type BundleResult } from './task.js';

/** Keeps the findings that quote code which was read. A serious one that misquotes gets one more try. */
export async function ground(
  context: PassContext,
  answer: Answer,
): Promise<Pick<BundleResult, 'candidates' | 'doubted'>> {
  const { change, rulebook, notes } = context;
  const { task, labels, toolbox, drafts } = answer;
  const files = [...context.files, ...(await contextFiles(context, answer))];
  const serious = drafts.filter((draft) => isSerious(draft, change.config.minSeverity));
  const misquoted = serious.filter((draft) => {
    const result = groundDraft(draft, files, labels, rulebook);
    return 'flaw' in result && result.flaw === 'quote-not-found';
  });
  if (task.isTentative && misquoted.length > 0) throw new UnusableAnswer();
  const requoted = toolbox && (await requote(context, answer, misquoted));

  const doubted: string[] = [];
  const candidates = drafts.flatMap((draft) => {
    const result = groundDraft(requoted?.get(draft) ?? draft, files, labels, rulebook);
    if ('candidate' in result) return result.candidate;
    if (draft.convention) notes.droppedConvention(result.flaw, draft);
    else notes.dropped(result.flaw);
    if (serious.includes(draft)) {
      const changed = fileNamed(draft.path, context.files);
      notes.ungrounded(draft.severity, fileNamed(draft.path, files)?.path);
      doubted.push(...(changed ? [changed.path] : pathsOf(task.bundle)));
    }
    return [];
  });
  return { candidates, doubted };
}

/** The files outside the change that the model was shown or asked for, and that a finding names. */
async function contextFiles(
  { change, files, reader }: PassContext,
  { task, toolbox, drafts }: Answer,
): Promise<SourceFile[]> {
  const ignored = pathMatcher(change.config.ignore);
  const named = [...new Set([...task.related.keys(), ...(toolbox?.filesRead.keys() ?? [])])].filter(
    (path) =>
      !ignored(path) &&
      !files.some((file) => file.path === path) &&
      drafts.some((draft) => draft.path.endsWith(path)),
  );
  return Promise.all(
    named.map(async (path) => toContextFile(path, toolbox?.filesRead.get(path) ?? (await reader.file(path)))),
  );
}
