import type { Answer } from '@precedent/api/browser';
import { type ReactNode, useRef, useState } from 'react';
import { useAction } from '../api/client.js';
import { useOpenMemory, useSession } from '../shell/index.js';
import { Button, dollars, ExternalLink, Prose, Refusal, Text, TextInput, useKeys } from '../ui/index.js';
import { MemoryButton } from './MemoryButton.js';
import styles from './Playbook.module.css';

export function Ask({ scope }: { scope: string }): ReactNode {
  const { model } = useSession();
  const [question, setQuestion] = useState('');
  const input = useRef<HTMLInputElement>(null);
  const ask = useAction('POST /playbook/ask');
  useKeys([{ keys: '/', does: 'Ask the playbook', run: () => input.current?.focus() }]);
  return (
    <div className={styles.ask}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (question.trim() && !ask.isPending) ask.mutate({ scope, question, useModel: model !== null });
        }}
      >
        <TextInput
          ref={input}
          required
          maxLength={4000}
          aria-label="Ask the playbook"
          placeholder="Ask what the team decided, and why"
          value={question}
          onChange={({ target }) => setQuestion(target.value)}
        />
        <Button type="submit" variant="primary" busy={ask.isPending}>
          Ask
        </Button>
      </form>
      <p className={styles.facts}>
        {model === null
          ? 'There is no model to ask, so a question finds the closest memories.'
          : `${model} answers, and every statement must quote a memory. A question costs a model call.`}
      </p>
      <Refusal error={ask.error} />
      <div aria-live="polite">{ask.data && <Reply scope={scope} reply={ask.data} />}</div>
    </div>
  );
}

function Reply({ scope, reply }: { scope: string; reply: Answer<'POST /playbook/ask'> }): ReactNode {
  const { answer, model, citations, usage, notices } = reply;
  const openMemory = useOpenMemory();
  const unanswered =
    model === null
      ? 'The closest memories'
      : 'The model gave no answer that memory bears out. The closest memories';
  return (
    <section aria-label="Answer" className={styles.reply}>
      {answer === null ? (
        <h2>{citations.length === 0 ? 'Nothing in memory bears on that.' : unanswered}</h2>
      ) : (
        <p className={styles.answer}>
          {answer.split(/(\[\d+\])/).map((part, at) => {
            const cited = at % 2 === 1 ? citations[Number(part.slice(1, -1)) - 1] : undefined;
            if (!cited) return <Prose key={at}>{part}</Prose>;
            return (
              <button
                key={at}
                type="button"
                className={styles.mark}
                aria-label={`Source ${part}`}
                onClick={() => openMemory({ scope, id: cited.memoryId })}
              >
                {part}
              </button>
            );
          })}
        </p>
      )}
      {citations.length > 0 && (
        <ol className={styles.citations}>
          {citations.map(({ memoryId, label, url, quote }) => (
            <li key={memoryId}>
              <div className={styles.cited}>
                <MemoryButton scope={scope} id={memoryId} label={label} />
                {url && <ExternalLink href={url}>Source</ExternalLink>}
              </div>
              <blockquote className="muted">
                <Prose>{quote}</Prose>
              </blockquote>
            </li>
          ))}
        </ol>
      )}
      {(model !== null || notices.length > 0) && (
        <p className={styles.facts}>
          <Text>
            {[...notices, ...(model === null ? [] : [`${model}, cost ${dollars(usage.costUsd)}.`])].join(' ')}
          </Text>
        </p>
      )}
    </section>
  );
}
