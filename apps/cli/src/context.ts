import { resolve } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { hasCode, LocateRepository, PrecedentError, Scope, type Repository } from '@precedent/contracts';
import { EXIT, type ExitStatus } from './exit-status.js';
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
}

/** What a running command has to work with. */
export class Context {
  readonly terminal: Terminal;
  /** What must be undone if the command is interrupted. */
  readonly cleanUps = new Set<() => Promise<unknown>>();
  status: ExitStatus = EXIT.complete;

  constructor(readonly process: Process) {
    this.terminal = new Terminal(process);
  }

  get settings(): Settings {
    return new Settings(this.process.env);
  }

  resolve(path: string): string {
    return resolve(this.process.cwd(), path);
  }

  /** Runs `work` with the services started in this process, on a bus of its own. */
  async withServices<T>(name: string, work: (bus: Bus) => Promise<T>): Promise<T> {
    const { settings } = this;
    // Loaded late, so that help and usage errors come at once.
    const { runLocally } = await import('./local-services.js');
    return runLocally(settings, name, work);
  }

  /** Runs `work` with the services started, in the scope that the options or the working directory name. */
  inScope<T>(name: string, options: ScopeOptions, work: (place: Place) => Promise<T>): Promise<T> {
    return this.withServices(name, async (bus) => {
      const { scope, repository } = await this.locate(bus, options);
      return work({ bus, scope, by: repository?.user ?? this.process.env.USER });
    });
  }

  /** Turns a command that answers with its exit status into an action. */
  withStatus<O>(
    command: (context: Context, options: O) => Promise<ExitStatus>,
  ): (options: O) => Promise<void> {
    return async (options) => {
      this.status = await command(this, options);
    };
  }

  /** The repository that `--repo` names, or the one around the working directory if there is one. */
  async locate(bus: Bus, options: ScopeOptions): Promise<{ scope: Scope; repository?: Repository }> {
    if (options.scope !== undefined && !Scope.safeParse(options.scope.trim()).success) {
      throw new PrecedentError('invalid-input', '--scope needs a name of 1 to 300 characters.');
    }
    const repository = await bus
      .request(LocateRepository, { dir: this.resolve(options.repo ?? '.') })
      .catch((error: unknown) => {
        if (options.repo === undefined && hasCode(error, 'invalid-input')) return undefined;
        throw error;
      });
    return { scope: options.scope?.trim() ?? repository?.scope ?? DEFAULT_SCOPE, repository };
  }
}
