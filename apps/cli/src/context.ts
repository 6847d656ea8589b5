import { resolve } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  hasCode,
  LocateHostedRepository,
  LocateRepository,
  looksLikeOwner,
  organisationOf,
  PrecedentError,
  Scope,
  type Repository,
  type RepositorySource,
} from '@precedent/contracts';
import { EXIT, type ExitStatus } from './exit-status.js';
import { leftMemoryNotices } from './left-memory.js';
import { Terminal, type Process } from './terminal.js';

/** The scope of a patch or a memory that belongs to no repository. */
const DEFAULT_SCOPE = 'default';

export interface ScopeOptions {
  readonly repo?: string;
  readonly scope?: string;
}

export interface Place {
  readonly bus: Bus;
  readonly scope: Scope;
  /** Who is at the keyboard. */
  readonly by: string | undefined;
  /** Where the scope's code is, if that is known. */
  readonly code: RepositorySource | undefined;
}

interface Located {
  readonly scope: Scope;
  readonly repository?: Repository;
  readonly hosted?: RepositorySource;
}

/** What a running command has to work with. */
export class Context {
  readonly terminal: Terminal;
  /** What must be undone if the command is interrupted. */
  readonly cleanUps = new Set<() => Promise<unknown>>();
  /** Set once a command serves: a signal is then its ordinary end, which it hears for itself. */
  isServing = false;
  status: ExitStatus = EXIT.complete;
  /** The repository whose own scope the command used, if it used one. */
  private scopedBy: Repository | undefined;

  constructor(readonly process: Process) {
    this.terminal = new Terminal(process);
  }

  get settings(): Settings {
    return new Settings(this.process.env);
  }

  /** Whether commands work through a server's API, and not on this machine's stores. */
  get isRemote(): boolean {
    return Boolean(this.process.env.PRECEDENT_URL?.trim());
  }

  resolve(path: string): string {
    return resolve(this.process.cwd(), path);
  }

  /** Runs `work` with the services started in this process, on a bus of its own, or else with a server's. */
  async withServices<T>(name: string, work: (bus: Bus) => Promise<T>): Promise<T> {
    const run = (bus: Bus): Promise<T> => this.withLeftMemoryNotices(bus, work);
    if (this.isRemote) return (await import('./remote/run.js')).runRemotely(this, name, run);
    const { settings } = this;
    // Loaded late, so that help and usage errors come at once.
    const { runLocally } = await import('./local-services.js');
    return runLocally(settings, name, run);
  }

  /** Runs `work` with the services started, in the scope that the options or the working directory name. */
  inScope<T>(name: string, options: ScopeOptions, work: (place: Place) => Promise<T>): Promise<T> {
    return this.withServices(name, async (bus) => {
      const { scope, repository, hosted } = await this.locate(bus, options);
      // Memory refuses to be taught in such a scope until it has noted a checkout of it.
      if (scope === repository?.scope && looksLikeOwner(scope))
        await leftMemoryNotices(bus, repository, this.isRemote);
      // The working directory does not stand in for another repository that --scope names.
      const isOther =
        options.repo === undefined &&
        scope !== repository?.scope &&
        organisationOf(scope) !== undefined &&
        organisationOf(repository?.scope ?? '') !== undefined;
      const code = repository && !isOther ? { dir: repository.root } : hosted;
      return work({ bus, scope, code, by: repository?.user ?? this.process.env.USER });
    });
  }

  /** Turns a command that answers with its exit status into an action. */
  withStatus<A extends unknown[]>(
    command: (context: Context, ...args: A) => Promise<ExitStatus>,
  ): (...args: A) => Promise<void> {
    return async (...args) => {
      this.status = await command(this, ...args);
    };
  }

  /** As `scopeOf`. When the command ends, it tells of any memory that the repository left in an earlier scope. */
  async locate(bus: Bus, options: ScopeOptions): Promise<Located> {
    const located = await this.scopeOf(bus, options);
    if (located.scope === located.repository?.scope) this.scopedBy = located.repository;
    return located;
  }

  /** The repository that `--repo` names, or the one around the working directory if there is one. */
  async scopeOf(bus: Bus, options: ScopeOptions): Promise<Located> {
    const given = givenScope(options);
    if (options.repo !== undefined && isUrl(options.repo)) {
      const hosted = await bus.request(LocateHostedRepository, { address: options.repo });
      return { scope: given ?? hosted.scope, hosted: hosted.repository };
    }
    const repository = await bus
      .request(LocateRepository, { dir: this.resolve(options.repo ?? '.') })
      .catch((error: unknown) => {
        if (options.repo === undefined && hasCode(error, 'invalid-input')) return undefined;
        throw error;
      });
    return { scope: given ?? repository?.scope ?? DEFAULT_SCOPE, repository };
  }

  /** After a failure only `not-found` may be for want of that memory, and a server that is down is not asked twice. */
  private async withLeftMemoryNotices<T>(bus: Bus, work: (bus: Bus) => Promise<T>): Promise<T> {
    const tell = async (): Promise<void> => {
      // It is only advice, and must not fail a command that worked.
      const notices =
        this.scopedBy && (await leftMemoryNotices(bus, this.scopedBy, this.isRemote).catch(() => []));
      this.terminal.notices(notices ?? []);
    };
    const result = await work(bus).catch(async (error: unknown) => {
      if (hasCode(error, 'not-found')) await tell();
      throw error;
    });
    await tell();
    return result;
  }
}

export function givenScope({ scope }: ScopeOptions): Scope | undefined {
  if (scope === undefined || Scope.safeParse(scope.trim()).success) return scope?.trim();
  throw new PrecedentError('invalid-input', '--scope needs a name of 1 to 300 characters.');
}

/** Tells a repository's address, in any form that git takes, from a folder. */
export function isUrl(repo: string): boolean {
  return /^((https?|ssh):\/\/|[\w.-]+@[\w.-]+:)/i.test(repo);
}
