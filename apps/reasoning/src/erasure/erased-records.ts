import {
  ERASED_WORDS,
  FORGOTTEN,
  titleDigest,
  type Citation,
  type Finding,
  type Review,
  type Scope,
  type Tracking,
  type Withheld,
} from '@precedent/contracts';
import type { KnownFinding, RaisedFinding } from '../identity/findings.store.js';
import { idsOf, type Provenance } from './provenance.js';

// A finding keeps its id, its place and the code that it quotes, so a verdict on it still holds.

export function erasedKnown(scope: Scope, known: KnownFinding, provenance: Provenance): KnownFinding {
  const isFromMemory = provenance.cites(scope, known.citedMemoryIds) || provenance.isCopied(known.id, known);
  if (!isFromMemory) return known;
  return { ...known, ...ERASED_WORDS, titleDigest: known.titleDigest ?? titleDigest(known) };
}

export function erasedRaised(raised: RaisedFinding, provenance: Provenance): RaisedFinding {
  const { scope, reviewId, finding } = raised;
  if (!provenance.isDerived(finding.id)) return raised;
  const isFromMemory =
    provenance.isSourceOf(scope, reviewId, finding, finding.citedMemoryIds) ||
    provenance.isCopied(finding.id, finding);
  return { ...raised, wasErased: true, finding: isFromMemory ? { ...finding, ...ERASED_WORDS } : finding };
}

/** A review keeps the fact that it cited a memory, and loses what the memory said. */
export function erasedReview(review: Review, provenance: Provenance): Review {
  const { id: reviewId, scope, impact, pull } = review;
  const memories = provenance.erasedIn(scope);
  if (memories.length === 0) return review;

  const loses = (memoryId: string | undefined, part: 'title' | 'reason'): boolean =>
    memories.some(({ id, keeps }) => id === memoryId && keeps !== part);
  const citation = <C extends Citation>(cited: C): C =>
    loses(cited.memoryId, 'title') ? { ...cited, label: FORGOTTEN, url: undefined, by: undefined } : cited;
  const finding = (found: Finding): Finding => ({
    ...found,
    ...((provenance.isSourceOf(scope, reviewId, found, idsOf(found)) ||
      provenance.isCopied(found.id, found)) && {
      ...ERASED_WORDS,
      suggestion: undefined,
    }),
    citations: found.citations.map(citation),
  });
  const withheld = (one: Withheld): Withheld => ({
    ...one,
    title: provenance.isCopied(one.findingId, { title: one.title }) ? FORGOTTEN : one.title,
    reason: loses(one.memoryId, 'reason') ? FORGOTTEN : one.reason,
  });
  const isOwn = (question: string): boolean => !provenance.repeats(reviewId, question);
  const tracking = (carried: Tracking): Tracking => ({
    ...carried,
    findings: carried.findings.map((one) =>
      provenance.isCopied(one.id, one) ? { ...one, ...ERASED_WORDS } : one,
    ),
    questions: carried.questions.filter(({ text }) => isOwn(text)),
  });
  /** A reason or a notice that quotes a memory gives its id first. */
  const line = (text: string): string => {
    const named = memories.find(({ id }) => text.includes(id));
    return named ? `${text.slice(0, text.indexOf(named.id))}${named.id}: ${FORGOTTEN}` : text;
  };

  return {
    ...review,
    notices: review.notices.map(line),
    questions: review.questions.map((question) => (isOwn(question) ? question : FORGOTTEN)),
    findings: review.findings.map(finding),
    withheld: review.withheld.map(withheld),
    precedents: review.precedents.map(citation),
    impact: { ...impact, nodes: impact.nodes.map((node) => ({ ...node, reasons: node.reasons.map(line) })) },
    pull: pull?.tracking ? { ...pull, tracking: tracking(pull.tracking) } : pull,
  };
}
