import { z } from 'zod';

export const ConsoleVariables = z.object({ PRECEDENT_ADMIN_TOKEN: z.string().optional() });

export interface ConsoleSettings {
  readonly adminToken: string | undefined;
}

export function consoleSettings(env: z.infer<typeof ConsoleVariables>): ConsoleSettings {
  return { adminToken: env.PRECEDENT_ADMIN_TOKEN };
}
