import { requestOf, type ReviewEvent } from '@precedent/api/browser';
import { useEffect, useState } from 'react';

export type Stage = Extract<ReviewEvent, { type: 'stage' }>;

export interface Progress {
  /** `ended` also covers a stream that was refused: reading the review then says why. */
  state: 'opening' | 'running' | 'reconnecting' | 'ended' | 'failed';
  stages: readonly Stage[];
  failure?: string;
}

/** Follows a review until it can be read. The server replays its stages to each new connection. */
export function useProgress(id: string): Progress {
  const [progress, setProgress] = useState<Progress>({ state: 'opening', stages: [] });
  useEffect(() => {
    const source = new EventSource(requestOf('GET /reviews/{id}/events', { id }).url);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const event = JSON.parse(data) as ReviewEvent;
      if (event.type !== 'stage') source.close();
      setProgress((before) => advance(before, event));
    };
    source.onopen = () => setProgress((before) => ({ ...before, state: 'running' }));
    source.onerror = () => {
      const state = source.readyState === EventSource.CLOSED ? 'ended' : 'reconnecting';
      setProgress((before) => ({ ...before, state }));
    };
    return () => source.close();
  }, [id]);
  return progress;
}

function advance({ stages }: Progress, event: ReviewEvent): Progress {
  if (event.type === 'done') return { state: 'ended', stages };
  if (event.type === 'failed') return { state: 'failed', stages, failure: event.message };
  return {
    state: 'running',
    stages: [...stages.filter(({ stage, at }) => stage !== event.stage || at !== event.at), event],
  };
}
