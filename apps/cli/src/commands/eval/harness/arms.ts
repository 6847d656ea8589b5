export const ARMS = ['withMemory', 'withoutMemory'] as const;
export type Arm = (typeof ARMS)[number];

export function byArm<T>(of: (arm: Arm) => T): Record<Arm, T> {
  return { withMemory: of('withMemory'), withoutMemory: of('withoutMemory') };
}

export const ARM_NAMES: Record<Arm, string> = { withMemory: 'With memory', withoutMemory: 'Without memory' };
