import { eventually } from '../eventually.js';
import type { Container, RunningServer, ServerKind } from './server-kind.js';

export async function dockerAnswers(): Promise<boolean> {
  const { getContainerRuntimeClient } = await import('testcontainers');
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

export async function startContainer(kind: ServerKind, container: Container): Promise<RunningServer> {
  const { GenericContainer } = await import('testcontainers');
  const recipe = new GenericContainer(container.image)
    .withExposedPorts(container.port)
    .withEnvironment(container.env ?? {});
  const started = await (container.command ? recipe.withCommand(container.command) : recipe).start();
  const url = kind.url(started.getHost(), started.getMappedPort(container.port));
  await eventually(async () => {
    if ((await kind.isReady?.(url)) === false)
      throw new Error(`${kind.name} did not become ready at ${url}.`);
  });
  return {
    url,
    stop: async () => {
      await started.stop();
    },
  };
}
