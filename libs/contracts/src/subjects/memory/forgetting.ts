// The steps that memory takes when workflow forgets a memory or a person. Each can be repeated.
import { z } from 'zod';
import { ErasedFinding, ErasedMemory } from '../../erasure.js';
import { by, ForgottenCounts, ForgottenMemory, MemoryRef, Person } from '../../memory/requests.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** Verdicts that have lost their finding's words, with the titles that they had. */
const blanked = z.array(MemoryRef.extend({ title: z.string().optional() }));
const Erasures = z.object({ memories: z.array(ErasedMemory.extend({ scope: Scope })) });

/** The memories whose words go with this one: its parts, the `blanked` verdicts, and the lessons worded from any of them. */
export const PlanMemoryErasure = request('memory.erasure.plan.v1', MemoryRef.extend({ blanked }), Erasures);

/** The threads that a person spoke in, and the `blanked` verdicts. From now on, nothing automatic retains the person. */
export const PlanPersonErasure = request(
  'memory.erasure.plan-person.v1',
  z.object({ person: z.string(), blanked }),
  Erasures,
);

/** Erases the finding's words in each verdict on one of these findings, or on one that cites one of these memories. */
export const BlankVerdicts = request(
  'memory.verdicts.blank.v1',
  z.object({
    memories: z.array(ErasedMemory.pick({ id: true, within: true, except: true })),
    findings: z.array(ErasedFinding),
    /** The memory that is being forgotten, which goes whole. */
    target: MemoryRef.optional(),
  }),
  z.object({
    blanked,
    /** For each lesson that was worded from some of them, one of those. It stands for the rest, which may be thousands. */
    lessonSources: z.array(MemoryRef),
  }),
);

/** Deletes what `PlanMemoryErasure` lists, except for the blanked verdicts. */
export const DeleteMemory = request(
  'memory.delete.v1',
  MemoryRef.extend({ by, blanked: blanked.default([]) }),
  ForgottenMemory,
);

/** Deletes a person's comments and name in every scope. */
export const DeletePerson = request('memory.person.delete.v1', Person, ForgottenCounts);
