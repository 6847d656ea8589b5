import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { removeExpired } from '../expiry.js';
import { ADMIN, grantsOf, Identity, type Principal } from './grants.js';
import { hashOf, isSame, newSecret, hmacOf } from './secrets.js';
import { Tokens } from './tokens.store.js';

/** What somebody signed in with. A link counts as the admin token. */
const Credential = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('admin') }),
  z.object({ kind: z.literal('token'), id: z.string() }),
  z.object({ kind: z.literal('oidc'), identity: Identity }),
]);
export type Credential = z.infer<typeof Credential>;

/** Keyed by the hash of its cookie. `seal` is a hash of the sign-in settings, so changing them ends the session. */
const Session = z.object({ credential: Credential, seal: z.string(), expiresAt: z.number() });

export const SESSIONS: RecordKind<z.infer<typeof Session>> = {
  name: 'console-session',
  schema: Session,
  backup: 'transient',
};

/** Sessions live in the records, so that every replica knows them. */
@Injectable()
export class Sessions {
  private readonly sessions: Collection<z.infer<typeof Session>>;

  constructor(
    records: Records,
    private readonly settings: Settings,
    private readonly tokens: Tokens,
  ) {
    this.sessions = records.collection(SESSIONS);
  }

  /** Answers with the cookie's value, or undefined for somebody who has no role. */
  async begin(credential: Credential): Promise<string | undefined> {
    const principal = await this.principalOf(credential);
    if (!principal) return undefined;
    const secret = newSecret();
    await this.sessions.put([hashOf(secret)], {
      credential,
      seal: this.seal(secret, credential, principal),
      expiresAt: Date.now() + this.settings.console.sessionMs,
    });
    return secret;
  }

  async find(secret: string): Promise<Principal | undefined> {
    const session = await this.sessions.get([hashOf(secret)]);
    if (!session) return undefined;
    const { credential, seal, expiresAt } = session;
    const principal = expiresAt > Date.now() ? await this.principalOf(credential) : undefined;
    if (principal && isSame(seal, this.seal(secret, credential, principal))) return principal;
    await this.end(secret);
    return undefined;
  }

  end(secret: string): Promise<void> {
    return this.sessions.delete([hashOf(secret)]);
  }

  async principalOf(credential: Credential): Promise<Principal | undefined> {
    if (credential.kind === 'admin') return ADMIN;
    if (credential.kind === 'token') return this.tokens.principalOf(credential.id);
    const { identity } = credential;
    const grants = grantsOf(identity, this.settings.console.rules);
    return grants.length > 0 ? { name: identity.email ?? identity.subject, grants } : undefined;
  }

  deleteExpired(): Promise<void> {
    return removeExpired(this.sessions);
  }

  private seal(secret: string, { kind }: Credential, { grants }: Principal): string {
    const { adminToken, oidc } = this.settings.console;
    const authority = { admin: adminToken, token: undefined, oidc: [oidc?.issuer, oidc?.clientId] }[kind];
    return hmacOf(secret, [authority, grants]);
  }
}
