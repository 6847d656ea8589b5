import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { Records, withLease, type Collection } from '@precedent/records';
import { keyOfThread, type Thread } from '../slack/threads.store.js';
import { Job } from './job.js';

export type JobRef = Pick<Job, 'id' | 'thread'>;

const keyOf = ({ thread, id }: JobRef): string[] => [...keyOfThread(thread), id];

/** Hosts ignore case in these names. */
export function keyOfPull({ host, owner, name, number }: PullRef): string[] {
  return [host, owner.toLowerCase(), name.toLowerCase(), String(number)];
}

@Injectable()
export class Jobs {
  private readonly jobs: Collection<Job>;
  /** Keyed by pull request and job id, so that a push finds its threads without reading the rest. */
  private readonly byPull: Collection<JobRef>;

  constructor(private readonly records: Records) {
    this.jobs = records.collection({ name: 'slack-jobs', schema: Job });
    this.byPull = records.collection({
      name: 'slack-pull-jobs',
      schema: Job.pick({ id: true, thread: true }),
    });
  }

  /** Two replicas must not edit one summary at once, or the older text could overwrite the newer. */
  withLock<T>(job: JobRef, work: () => Promise<T>): Promise<T> {
    return withLease(this.records, ['slack-job', job.id], work);
  }

  get(job: JobRef): Promise<Job | undefined> {
    return this.jobs.get(keyOf(job));
  }

  /** Keeps the existing job if there is one with this id. */
  async add(job: Job): Promise<Job> {
    const { id, thread, change } = job;
    if (change?.kind === 'pull') await this.byPull.put([...keyOfPull(change.pull), id], { id, thread });
    return this.jobs.update(keyOf(job), (known) => known ?? job);
  }

  update(job: JobRef, change: (job: Job) => Partial<Job>): Promise<Job | undefined> {
    return this.jobs.update(keyOf(job), (known) => known && { ...known, ...change(known) });
  }

  /** Oldest first. With no thread, all of them. */
  async list(thread?: Thread): Promise<Job[]> {
    const jobs = await Array.fromAsync(this.jobs.list(thread && keyOfThread(thread)), ({ value }) => value);
    return jobs.sort((a, b) => a.at - b.at);
  }

  on(pull: PullRef): Promise<JobRef[]> {
    return Array.fromAsync(this.byPull.list(keyOfPull(pull)), ({ value }) => value);
  }

  async remove(job: Job): Promise<void> {
    if (job.change?.kind === 'pull') await this.byPull.delete([...keyOfPull(job.change.pull), job.id]);
    await this.jobs.delete(keyOf(job));
  }
}
