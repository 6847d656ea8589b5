import {
  ListChecks,
  RepositoryRef,
  SetCheck,
  SwitchCheck,
  TestCheck,
  ValidateChecks,
} from '@precedent/contracts';
import { forward, route } from '../route.js';

export const CHECK_ROUTES = {
  'GET /checks': forward(ListChecks, { role: 'viewer', summary: 'The lessons that have a check' }),
  'PUT /memories/{id}/check': forward(SetCheck, { role: 'reviewer', summary: 'Give a lesson a check' }),
  'POST /memories/{id}/check/switch': forward(SwitchCheck, {
    role: 'reviewer',
    summary: 'Turn a check on or off',
  }),
  'POST /checks/validate': forward(ValidateChecks, {
    role: 'reviewer',
    summary: 'Find the mistakes in rules',
  }),
  'POST /checks/test': route({
    role: 'reviewer',
    summary: 'What a rule matches in a hosted repository, by default that of the scope',
    isSlow: true,
    subject: TestCheck,
    input: TestCheck.input.extend({ code: RepositoryRef.optional() }),
    output: TestCheck.output,
  }),
};
