import { Injectable } from '@nestjs/common';
import { IssuedToken, type NewToken } from '@precedent/api';
import { ScopePattern } from '@precedent/config';
import { PrecedentError } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import type { Principal } from './grants.js';
import { hashOf, isSame, newSecret } from './secrets.js';

/** Lets a secret scanner, and a person, tell what it is. */
const PREFIX = 'pct_';
const DAY_MS = 86_400_000;

/** Keyed by its id, which is the start of the hash. */
const StoredToken = IssuedToken.extend({ hash: z.string() });

export const TOKENS: RecordKind<z.infer<typeof StoredToken>> = {
  name: 'console-token',
  schema: StoredToken,
  async restoreWarnings(backup, store) {
    const live = new Set((await store.keys(this.name)).flat());
    const revived = (await backup.keys(this.name)).flat().filter((id) => !live.has(id));
    return revived.length === 0
      ? []
      : [`This lets in the access tokens ${revived.join(', ')}. Revoke any that you had revoked.`];
  },
};

/** Tokens for programs and the command line. Each is shown once, and only its hash is kept. */
@Injectable()
export class Tokens {
  private readonly tokens: Collection<z.infer<typeof StoredToken>>;

  constructor(records: Records) {
    this.tokens = records.collection(TOKENS);
  }

  async create({ name, role, scopes, days }: NewToken, by: string): Promise<IssuedToken & { token: string }> {
    const patterns = z.array(ScopePattern).safeParse(scopes).data;
    if (!patterns)
      throw new PrecedentError('invalid-input', 'Each scope must be a name, a prefix that ends in /*, or *.');
    const token = PREFIX + newSecret();
    const issued = {
      id: idOf(token),
      name,
      role,
      scopes: patterns,
      createdBy: by,
      createdAt: new Date().toISOString(),
      expiresAt: new Date(Date.now() + days * DAY_MS).toISOString(),
    };
    await this.tokens.put([issued.id], { ...issued, hash: hashOf(token) });
    return { ...issued, token };
  }

  /** Newest first, with those that have expired. */
  async list(): Promise<IssuedToken[]> {
    const tokens = await Array.fromAsync(this.tokens.list(), ({ value }) => IssuedToken.parse(value));
    return tokens.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  async revoke(id: string): Promise<IssuedToken> {
    const token = await this.tokens.get([id]);
    if (!token) throw new PrecedentError('not-found', 'No token has that id. See `precedent token list`.');
    await this.tokens.delete([id]);
    return IssuedToken.parse(token);
  }

  /** The id of a token that was issued here. */
  async identify(token: string): Promise<string | undefined> {
    const stored = token.startsWith(PREFIX) ? await this.tokens.get([idOf(token)]) : undefined;
    return stored && isSame(stored.hash, hashOf(token)) ? stored.id : undefined;
  }

  async principalOf(id: string): Promise<Principal | undefined> {
    const token = await this.tokens.get([id]);
    if (!token || Date.parse(token.expiresAt) <= Date.now()) return undefined;
    return { name: token.name, grants: [{ role: token.role, scopes: token.scopes }] };
  }
}

function idOf(token: string): string {
  return hashOf(token).slice(0, 16);
}
