import type { InputOf, ReviewRequested } from '@precedent/contracts';

export type ReviewRequest = InputOf<typeof ReviewRequested>;
