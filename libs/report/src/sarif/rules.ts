import type { Finding } from '@precedent/contracts';
import type { ReportingDescriptor } from 'sarif';

/** Dashboards group and filter by these ids, so they must never change. */
const RULES = {
  correctness: { name: 'Correctness', text: 'The code does not do what it is meant to do.' },
  security: { name: 'Security', text: 'The code can be abused, or exposes what it should protect.' },
  maintainability: { name: 'Maintainability', text: 'The change makes the code harder to change safely.' },
  convention: { name: 'Convention', text: "This team's reviewers would ask for a change here." },
  secret: { name: 'Secret', text: 'The change holds a credential.' },
  check: { name: 'Check', text: "The change breaks one of the team's checks." },
  history: { name: 'History', text: "The repository's history warns against the change." },
};

export function ruleOf({ source, category, convention }: Finding): ReportingDescriptor {
  const ofFault = source === 'model' ? category : source;
  const key = convention ? 'convention' : ofFault;
  const { name, text } = RULES[key];
  return {
    id: `precedent/${key}`,
    name,
    shortDescription: { text },
    fullDescription: { text },
    help: { text: 'Each result gives its impact and a fix. Answer one with `precedent feedback`.' },
    properties: { tags: [key === 'secret' ? 'security' : key] },
  };
}
