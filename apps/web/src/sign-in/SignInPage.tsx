import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { send } from '../api/client.js';
import { Logo } from '../shell/Logo.js';
import {
  Button,
  buttonClass,
  Callout,
  Field,
  Refusal,
  TextInput,
  useParam,
  useTitle,
  withQuery,
} from '../ui/index.js';
import { ownPath } from './own-path.js';
import styles from './SignInPage.module.css';

interface Options {
  adminToken: boolean;
  oidc: { name: string } | null;
}

const FAILURES = new Map([
  ['link', 'That sign-in link has been used or has expired.'],
  ['oidc', 'Your identity provider did not complete the sign-in. Try again.'],
  ['denied', 'Your account has no role in this console. Ask an operator for one.'],
]);

export function SignInPage(): ReactNode {
  useTitle('Sign in');
  const next = ownPath(useParam('next')[0], location.origin);
  const failure = FAILURES.get(useParam('error')[0]);
  const [token, setToken] = useState('');
  const options = useQuery({
    queryKey: ['sign-in'],
    queryFn: async () => (await send('/auth/options')).json() as Promise<Options>,
  });
  const signIn = useMutation({
    mutationFn: () => send('/auth/token', { method: 'POST', body: JSON.stringify({ token: token.trim() }) }),
    // A new page, so that nothing read by the last person is shown to this one.
    onSuccess: () => location.replace(next),
  });
  const oidc = options.data?.oidc;
  return (
    <main className={styles.page}>
      <Logo />
      <form
        className={styles.card}
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <h1>Sign in</h1>
        {failure && signIn.isIdle && <Callout tone="red">{failure}</Callout>}
        <Refusal error={signIn.error ?? options.error} />
        {oidc && (
          <>
            <a href={withQuery('/auth/oidc', { next })} className={buttonClass({ variant: 'primary' })}>
              Continue with {oidc.name}
            </a>
            <p className={styles.or}>or</p>
          </>
        )}
        <Field
          label="Token"
          hint={
            options.data?.adminToken
              ? 'The admin token, or one that an operator gave you.'
              : 'One that an operator gave you.'
          }
        >
          <TextInput
            type="password"
            required
            autoFocus
            autoComplete="current-password"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
        </Field>
        <Button
          type="submit"
          variant={oidc ? 'default' : 'primary'}
          busy={signIn.isPending || signIn.isSuccess}
        >
          Sign in
        </Button>
      </form>
      <p className={styles.note}>
        Running it yourself? <code>precedent serve</code> prints a sign-in link, and{' '}
        <code>precedent sign-in</code> prints another.
      </p>
    </main>
  );
}
