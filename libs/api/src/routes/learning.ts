// The steps of `precedent learn URL`. Each names a hosted repository, whose own scope the caller needs too.
import {
  BackfillThreads,
  ChangeRef,
  DistillationProgressed,
  DistillationRequested,
  GetModel,
  LearnDocuments,
  LearnHistory,
  PinRepository,
  RepositoryRef,
  RetireOutdatedLessons,
  Scope,
} from '@precedent/contracts';
import { z } from 'zod';
import { forward, Id, route } from '../route.js';

const [, , , HostedChange] = ChangeRef.options;
const step = { role: 'operator', isSlow: true } as const;

export const LEARNING_ROUTES = {
  'POST /learning/documents': route({
    ...step,
    summary: "Retain a repository's documents",
    subject: LearnDocuments,
    input: z.object({ scope: Scope, from: RepositoryRef }),
    output: LearnDocuments.output,
  }),
  'POST /learning/pin': route({
    ...step,
    summary: "Pin a repository's default branch",
    subject: PinRepository,
    input: z.object({ from: RepositoryRef }),
    output: HostedChange,
  }),
  'POST /learning/history': route({
    ...step,
    summary: 'Mine more of the commits up to a pinned tip',
    subject: LearnHistory,
    input: z.object({ scope: Scope, change: HostedChange }),
    output: LearnHistory.output,
  }),
  'POST /learning/threads': forward(BackfillThreads, { ...step, summary: 'Retain more of its past threads' }),
  'POST /learning/outdated': route({
    ...step,
    summary: 'Retire the lessons whose code is gone from its default branch',
    subject: RetireOutdatedLessons,
    input: z.object({ scope: Scope, from: RepositoryRef }),
    output: RetireOutdatedLessons.output,
  }),
  'GET /model': forward(GetModel, { role: 'viewer', summary: 'The model that is configured, or null' }),
  'POST /distillations': route({
    role: 'operator',
    summary: 'Have a model distil what it has not yet read',
    status: 202,
    input: DistillationRequested.input.omit({ runId: true }).extend({ code: RepositoryRef.optional() }),
    output: Id,
  }),
  'GET /distillations/{id}/events': route({
    role: 'operator',
    summary: 'How far a run has come, ending in one that is finished',
    isStream: true,
    input: Id,
    output: DistillationProgressed.input,
  }),
};
