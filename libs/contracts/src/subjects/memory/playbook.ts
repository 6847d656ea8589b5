import { z } from 'zod';
import { Playbook } from '../../memory/playbook.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** `people` adds the author patterns, which are for operators only. */
export const GetPlaybook = request(
  'memory.playbook.get.v1',
  z.object({ scope: Scope, people: z.boolean().default(false) }),
  Playbook,
);
