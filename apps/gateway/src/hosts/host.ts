export type * from '@precedent/hosts';
