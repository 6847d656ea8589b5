/** How to get one kind of server, such as NATS or Redis. */
export interface ServerKind {
  readonly name: string;
  /** The setting that names a server that is already running. */
  readonly urlVariable: string;
  readonly program?: Program;
  readonly container?: Container;
  url(host: string, port: number): string;
  /** For a server that opens its port before it can answer. */
  isReady?(url: string): Promise<boolean>;
}

export interface Program {
  /** A name on PATH, or a full path. */
  readonly command: string;
  /** What to install, where that is not the command itself. */
  readonly name?: string;
  /** For a command that needs more than to be there, as an interpreter needs its packages. */
  works?(command: string): boolean;
  /** Must bind to loopback and keep all data in `dir`. It may write a configuration file there. */
  args(port: number, dir: string): string[];
  env?(port: number, dir: string): Record<string, string>;
}

export interface Container {
  readonly image: string;
  readonly port: number;
  readonly command?: string[];
  readonly env?: Record<string, string>;
  /** Copied in before it starts. */
  readonly files?: { source: string; target: string }[];
  /** Where the server's `dir` is mounted, for data that must outlast a restart or be read by a test. */
  readonly dataDir?: string;
  /** Whether an installed program is taken first. */
  readonly isFallback?: boolean;
}

export interface RunningServer {
  readonly url: string;
  stop(): Promise<void>;
}

/** One that the tests started. It can stop, and resume at the same address with what it keeps in `dir`. */
export interface OwnServer extends RunningServer {
  readonly dir: string;
  resume(): Promise<void>;
}
