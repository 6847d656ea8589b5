import { PrecedentError } from '@precedent/contracts';

export function onlyLocally(what: string, otherwise = ''): PrecedentError {
  return new PrecedentError(
    'invalid-input',
    `${what} does not work through a server. Unset PRECEDENT_URL to do it on this machine${otherwise && `, or ${otherwise}`}.`,
  );
}
