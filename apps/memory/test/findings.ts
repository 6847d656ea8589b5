import type { FindingFacts } from '@precedent/contracts';

export const noTimeout: FindingFacts = {
  id: 'f-timeout',
  path: 'src/payments.ts',
  category: 'correctness',
  source: 'model',
  title: 'The outbound request has no timeout',
  impact: 'A slow payment provider hangs the worker forever.',
  fix: 'Pass AbortSignal.timeout(5000) as the signal.',
  quote: 'const response = await fetch(chargeUrl);',
  symbol: 'charge',
  codeHash: 'code-1',
  around: {
    above: 'async function charge(order) {\n  proxy.deadline(5000);\n  const chargeUrl = urlOf(order);',
    below: '  return response.json();\n}',
  },
  citedMemoryIds: [],
};

export const reworded: FindingFacts = {
  ...noTimeout,
  id: 'f-reworded',
  title: 'Missing timeout on the request',
  impact: 'If the payment provider stops answering, the worker hangs.',
  fix: 'Give fetch a signal from AbortSignal.timeout.',
};

/** The same issue again, in words that the others hardly share. */
export const paraphrased: FindingFacts = {
  ...noTimeout,
  id: 'f-paraphrased',
  title: 'This HTTP request can hang indefinitely',
  impact: 'When the payment gateway is unresponsive, the job waits with no deadline.',
  fix: 'Cancel the call when it times out after a few seconds.',
};

export const otherIssue: FindingFacts = {
  ...noTimeout,
  id: 'f-status',
  title: 'The response status is never checked',
  impact: 'An error page from the payment provider is parsed as a successful charge.',
  fix: 'Throw unless response.ok.',
};
