import {
  AskPlaybook,
  ConfigureScope,
  ForgetPerson,
  GetPlaybook,
  ListAuthorPatterns,
} from '@precedent/contracts';
import { forward } from '../route.js';

export const PLAYBOOK_ROUTES = {
  'GET /playbook': forward(GetPlaybook, {
    role: 'viewer',
    summary: 'What a team has decided. Only an operator may ask for `people`',
  }),
  'POST /playbook/ask': forward(AskPlaybook, {
    role: 'reviewer',
    summary: 'Answer a question from memory, with citations',
    isSlow: true,
  }),
  'GET /patterns': forward(ListAuthorPatterns, {
    role: 'operator',
    summary: "The lessons that keep coming up in one person's changes",
  }),
  'POST /people/forget': forward(ForgetPerson, {
    role: 'operator',
    summary: "Erase a person's comments and name everywhere. Needs every scope",
  }),
  'PATCH /scopes/settings': forward(ConfigureScope, {
    role: 'operator',
    summary: "Change what is given of a scope's settings, and read them all",
  }),
};
