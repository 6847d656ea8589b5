import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { TestProcess } from '../test-process.js';
import { tempDir } from '../temp-dir.js';
import { acceptsConnections, freePort, LOOPBACK } from './loopback.js';
import type { OwnServer, Program, ServerKind } from './server-kind.js';

/** Another process may take a free port before the server binds it. */
const START_ATTEMPTS = 3;

/** A server's own program on a loopback port. */
export class ProgramServer implements OwnServer {
  readonly dir = tempDir();
  private process: TestProcess | undefined;

  private constructor(
    private readonly kind: ServerKind,
    private readonly program: Program,
    private readonly port: number,
  ) {}

  static async start(kind: ServerKind, program: Program): Promise<ProgramServer> {
    for (let attempt = 1; ; attempt++) {
      const server = new ProgramServer(kind, program, await freePort());
      try {
        await server.resume();
        return server;
      } catch (error) {
        await server.stop();
        if (attempt === START_ATTEMPTS) throw error;
      }
    }
  }

  get url(): string {
    return this.kind.url(LOOPBACK, this.port);
  }

  async resume(): Promise<void> {
    const { kind, program, port, dir } = this;
    this.process = new TestProcess(program.command, program.args(port, dir), program.env?.(port, dir));
    await this.process.until(
      `${kind.name} to start`,
      async () => (await acceptsConnections(port)) && (kind.isReady?.(this.url) ?? true),
    );
  }

  async stop(): Promise<void> {
    await this.process?.kill();
  }
}

/** Also looks where Debian puts servers, which is not on an ordinary user's PATH. */
export function locate(program: Program | undefined, path = ''): Program | undefined {
  if (!program) return undefined;
  const folders = [...path.split(delimiter), '/usr/sbin'].filter(Boolean);
  const command = folders.map((folder) => resolve(folder, program.command)).find(isExecutable);
  return command === undefined || program.works?.(command) === false ? undefined : { ...program, command };
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
