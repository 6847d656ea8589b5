import type { ApiDocument } from './api-document.js';
import type { ApiAnswer, ApiCall } from './dialect.js';
import type { Site } from './fake-repository.js';
import { dispatch, type Routes } from './routes.js';

export interface FakeOptions {
  /** The most that a page holds, whatever is asked for. By default 3. */
  readonly pageSize?: number;
  /** Also checks the fake's own answers against the API's document, which takes a few seconds. */
  readonly checksAnswers?: boolean;
}

export const PAGE_SIZE = 3;

/** Answers a call, and notes how it departs from the API's document. */
export function checkedRoutes(
  site: Site,
  routes: Routes,
  document: ApiDocument | undefined,
  { checksAnswers }: FakeOptions,
): (call: ApiCall) => ApiAnswer {
  return (call) => {
    const note = (faults: string[] = []): void => {
      for (const fault of faults) site.fault(`${call.method} ${call.path}: ${fault}`);
    };
    if (call.body !== undefined && call.headers['content-type'] !== 'application/json') {
      note(['its body is not declared as JSON']);
    }
    note(document?.requestFaults(call));
    const answer = dispatch(routes, call);
    if (checksAnswers) note(document?.answerFaults(call, answer));
    return answer;
  };
}
