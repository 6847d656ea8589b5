export { isSameCommit, keyOf, repositoryAt } from '@precedent/hosts';
