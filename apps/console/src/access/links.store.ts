import { Injectable } from '@nestjs/common';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { removeExpired } from '../expiry.js';
import { hashOf, newSecret } from './secrets.js';

export const LINK_MINUTES = 10;

/** Keyed by the hash of its code. */
const Link = z.object({ expiresAt: z.number(), usedBy: z.string().optional() });

export const SIGN_IN_LINKS: RecordKind<z.infer<typeof Link>> = {
  name: 'sign-in-link',
  schema: Link,
  backup: 'transient',
};
export const ADDRESSES: RecordKind<string> = { name: 'console-address', schema: z.string(), backup: 'local' };

/** Links that sign one browser in as the admin. Whoever can write the records may make one. */
@Injectable()
export class SignInLinks {
  private readonly links: Collection<z.infer<typeof Link>>;
  private readonly addresses: Collection<string>;

  constructor(records: Records) {
    this.links = records.collection(SIGN_IN_LINKS);
    this.addresses = records.collection(ADDRESSES);
  }

  async create(origin: string, next?: string): Promise<string> {
    const code = newSecret();
    await this.links.put([hashOf(code)], { expiresAt: Date.now() + LINK_MINUTES * 60_000 });
    return `${origin}/auth/link?${String(new URLSearchParams({ code, ...(next && { next }) }))}`;
  }

  /** True for one caller only, in whichever replica. */
  async redeem(code: string): Promise<boolean> {
    const [usedBy, now] = [newSecret(), Date.now()];
    const link = await this.links.update([hashOf(code)], (current) =>
      current && !current.usedBy && current.expiresAt > now ? { ...current, usedBy } : current,
    );
    return link?.usedBy === usedBy;
  }

  /** Lets a later command print a link without being told the port. */
  rememberAddress(origin: string): Promise<void> {
    return this.addresses.put(['last'], origin);
  }

  lastAddress(): Promise<string | undefined> {
    return this.addresses.get(['last']);
  }

  deleteExpired(): Promise<void> {
    return removeExpired(this.links);
  }
}
