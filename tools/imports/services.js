import { Settings } from '@precedent/config';
import { gateway } from '@precedent/gateway';
import { graph } from '@precedent/graph';
import { closePorts, openPrivatePorts, startServices } from '@precedent/service';

/** Runs `work` with the gateway and the graph service in this process, as a command does. */
export async function withServices(home, work) {
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: home }));
  const services = await startServices([gateway, graph], ports);
  try {
    return await work(ports.bus);
  } finally {
    await services.close();
    await closePorts(ports);
  }
}
