import type { HostName } from '@precedent/contracts';
import { HOSTS, type ConfiguredHost } from '@precedent/hosts';
import { z } from 'zod';

export const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const flag = z.stringbool('must be true or false').default(false);
const amount = (fallback: number): z.ZodType<number> =>
  z.coerce.number('must be a number').min(0, 'must be 0 or more').default(fallback);

export const HostVariables = z.object({
  ...Object.fromEntries(HOSTS.flatMap(({ variables }) => Object.entries(variables.shape))),
  PRECEDENT_TEACHERS: list.default([]),
  PRECEDENT_REPOSITORIES: list.default([]),
  PRECEDENT_REVIEW_DRAFTS: flag,
  PRECEDENT_REVIEW_BOTS: flag,
  PRECEDENT_POST_WITHOUT_MODEL: flag,
  PRECEDENT_SWEEP_SECONDS: amount(300),
  PRECEDENT_LEARN_FIRST_USD: amount(5),
  PRECEDENT_LEARN_DAILY_USD: amount(2),
  PRECEDENT_MIRROR_MEGABYTES: amount(10_000),
});
type HostVariables = z.infer<typeof HostVariables>;

export interface HostSettings {
  /** A host without credentials is not among them, and is never spoken to. */
  readonly configured: readonly ConfiguredHost[];
  readonly webhookSecrets: ReadonlyMap<HostName, string | undefined>;
  /** Who may teach, besides those whom the host says can write. */
  readonly teachers: readonly string[];
  /** Addresses of repositories to sweep, besides those that have sent a webhook. */
  readonly repositories: readonly string[];
  readonly reviewDrafts: boolean;
  readonly reviewBots: boolean;
  readonly postWithoutModel: boolean;
  /** Zero for no sweep. */
  readonly sweepMs: number;
  /** What a server may spend on a repository when it first meets it. With zero, it reads none unasked. */
  readonly learnFirstUsd: number;
  /** What it may spend on each repository's new material in a day. */
  readonly learnDailyUsd: number;
  readonly mirrorBytes: number;
}

export function hostSettings(env: HostVariables): HostSettings {
  const values: Readonly<Record<string, unknown>> = env;
  return {
    configured: HOSTS.flatMap((definition) => {
      const connection = definition.configure(values);
      return connection ? { definition, ...connection } : [];
    }),
    webhookSecrets: new Map(
      HOSTS.map(({ name, webhook }) => [name, z.string().optional().parse(values[webhook.secretSetting])]),
    ),
    teachers: env.PRECEDENT_TEACHERS,
    repositories: env.PRECEDENT_REPOSITORIES,
    reviewDrafts: env.PRECEDENT_REVIEW_DRAFTS,
    reviewBots: env.PRECEDENT_REVIEW_BOTS,
    postWithoutModel: env.PRECEDENT_POST_WITHOUT_MODEL,
    sweepMs: env.PRECEDENT_SWEEP_SECONDS * 1000,
    learnFirstUsd: env.PRECEDENT_LEARN_FIRST_USD,
    learnDailyUsd: env.PRECEDENT_LEARN_DAILY_USD,
    mirrorBytes: env.PRECEDENT_MIRROR_MEGABYTES * 1e6,
  };
}
