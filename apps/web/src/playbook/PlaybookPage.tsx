import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { useMay, WithScope } from '../shell/index.js';
import { PageBody, PageHeader, Tabs, useParam, withQuery } from '../ui/index.js';
import { Ask } from './Ask.js';
import { Lessons } from './Lessons.js';
import { People } from './People.js';
import styles from './Playbook.module.css';

export function PlaybookPage(): ReactNode {
  const [named] = useParam('scope');
  // Anybody else who follows a link to it is told by the server that their role does not allow it.
  const isPeople = useParams<{ tab?: string }>().tab === 'people';
  const [isReviewer, isOperator] = [useMay('reviewer', named), useMay('operator', named)];
  const tabs = [
    { href: withQuery('/playbook', { scope: named }), label: 'Lessons', current: !isPeople },
    { href: withQuery('/playbook/people', { scope: named }), label: 'People', current: isPeople },
  ];
  return (
    <>
      <PageHeader title="Playbook">
        {isOperator && (
          <div className={styles.tabs}>
            <Tabs label="Playbook" tabs={tabs} />
          </div>
        )}
      </PageHeader>
      <WithScope>
        {(scope) => (
          <PageBody key={scope} narrow>
            {isPeople ? (
              <People scope={scope} />
            ) : (
              <>
                {isReviewer && <Ask scope={scope} />}
                <Lessons scope={scope} />
              </>
            )}
          </PageBody>
        )}
      </WithScope>
    </>
  );
}
