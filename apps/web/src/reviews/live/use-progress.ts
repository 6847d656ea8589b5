import { requestOf, type ReviewEvent } from '@precedent/api/browser';
import { useEffect, useState } from 'react';
import { statusOf } from '../../api/api-error.js';
import { request } from '../../api/client.js';

const RETRY_MS = 3000;

export type Stage = Extract<ReviewEvent, { type: 'stage' }>;

export interface Progress {
  /** `ended` also covers a stream that was refused for good: reading the review then says why. */
  state: 'opening' | 'running' | 'reconnecting' | 'ended' | 'failed';
  stages: readonly Stage[];
  failure?: string;
}

/** Follows a review until it can be read. The server replays its stages to each new connection. */
export function useProgress(id: string): Progress {
  const [progress, setProgress] = useState<Progress>({ state: 'opening', stages: [] });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const left = new AbortController();
    const enter = (state: Progress['state']): void => {
      if (!left.signal.aborted) setProgress((before) => ({ ...before, state }));
    };
    const source = new EventSource(requestOf('GET /reviews/{id}/events', { id }).url);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const event = JSON.parse(data) as ReviewEvent;
      if (event.type !== 'stage') source.close();
      setProgress((before) => advance(before, event));
    };
    source.onopen = () => enter('running');
    source.onerror = async () => {
      const isClosed = source.readyState === EventSource.CLOSED;
      const isOver = isClosed && (await isRefusedForGood(id));
      enter(isOver ? 'ended' : 'reconnecting');
      // A browser reconnects by itself, but not after an answer such as a proxy's 502.
      if (isClosed && !isOver) setTimeout(() => left.signal.aborted || setAttempt(attempt + 1), RETRY_MS);
    };
    return () => {
      left.abort();
      source.close();
    };
  }, [id, attempt]);
  return progress;
}

/** An EventSource does not say why it was refused. */
async function isRefusedForGood(id: string): Promise<boolean> {
  try {
    await (await request('GET /reviews/{id}/events', { id })).body?.cancel();
    return false;
  } catch (error) {
    return [400, 401, 403, 404].includes(statusOf(error) ?? 0);
  }
}

function advance({ stages }: Progress, event: ReviewEvent): Progress {
  if (event.type === 'done') return { state: 'ended', stages };
  if (event.type === 'failed') return { state: 'failed', stages, failure: event.message };
  return {
    state: 'running',
    stages: [...stages.filter(({ stage, at }) => stage !== event.stage || at !== event.at), event],
  };
}
