import { GetRules } from '@precedent/contracts';
import { forward } from '../route.js';

export const RULE_ROUTES = {
  'POST /rules': forward(GetRules, {
    role: 'viewer',
    summary: 'The rules in force for some paths, with the source of each',
    isSlow: true,
  }),
};
