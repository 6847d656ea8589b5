import type { Depth } from '@precedent/contracts';
import { CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../../shell/index.js';
import { Callout, Checkbox, Select } from '../../ui/index.js';
import styles from './Start.module.css';

export interface Choices {
  depth?: Depth;
  useModel: boolean;
  useMemory: boolean;
  useCache: boolean;
  post: boolean;
}

export const DEFAULT_CHOICES: Choices = { useModel: true, useMemory: true, useCache: true, post: false };

const DEPTHS = [
  { value: 'default', label: 'Default depth' },
  { value: 'fast', label: 'Fast: one pass' },
  { value: 'thorough', label: 'Thorough: find, then refute' },
] as const;

export function Options({
  choices,
  mayPost,
  onChange,
}: {
  choices: Choices;
  mayPost: boolean;
  onChange: (choices: Choices) => void;
}): ReactNode {
  const { model, silent } = useSession();
  const toggle = (name: Exclude<keyof Choices, 'depth'>, label: string): ReactNode => (
    <Checkbox label={label} checked={choices[name]} onChange={(on) => onChange({ ...choices, [name]: on })} />
  );
  return (
    <>
      <div role="group" aria-label="Options" className={styles.options}>
        {toggle('useMemory', 'Use the team’s memory')}
        {model !== null && toggle('useModel', `Ask ${model}`)}
        {model !== null && choices.useModel && (
          <>
            {toggle('useCache', 'Reuse earlier findings')}
            <Select
              aria-label="Depth"
              value={choices.depth ?? 'default'}
              options={DEPTHS}
              onChange={(depth) => onChange({ ...choices, depth: depth === 'default' ? undefined : depth })}
            />
          </>
        )}
        {mayPost && toggle('post', 'Comment on the pull request')}
      </div>
      {model === null && !silent.includes('reasoning') && (
        <Callout icon={CircleDashed}>
          No model is configured, so none will read the code. You get what secrets, checks, history,
          precedents and the import graph show. Set <code>ANTHROPIC_API_KEY</code> on the server to add one.
        </Callout>
      )}
    </>
  );
}
