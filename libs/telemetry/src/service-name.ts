import { AsyncLocalStorage } from 'node:async_hooks';

const working = new AsyncLocalStorage<string>();
let processName: string | undefined;

export function nameProcess(name: string): void {
  processName = name;
}

/** Services may share a process, so the logs and spans of `work` name the one that does it. */
export function asService<T>(name: string, work: () => T): T {
  return working.run(name, work);
}

export function currentService(): string | undefined {
  return working.getStore() ?? processName;
}
