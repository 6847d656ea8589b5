export { inBackground, Throttled } from '@precedent/hosts';
