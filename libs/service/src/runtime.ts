/** How the services were started. A class, so that Nest can inject it. */
export class Runtime {
  /** @param isServer False in a one-shot command, which must start no background work. */
  constructor(readonly isServer: boolean) {}
}
