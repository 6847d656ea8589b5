import { Injectable } from '@nestjs/common';
import { CSRF_HEADER } from '@precedent/api';
import { Settings } from '@precedent/config';
import { log } from '@precedent/telemetry';
import type { Request, Response } from 'express';
import { AccessError } from '../http/access-error.js';
import { Cookies } from './cookies.js';
import type { Principal } from './grants.js';
import { isSame, hmacOf } from './secrets.js';
import { Sessions, type Credential } from './sessions.store.js';
import { SignInThrottle } from './sign-in-throttle.js';
import { Tokens } from './tokens.store.js';

export interface User extends Principal {
  /** Undefined for a bearer token, which no other site can make a browser send. */
  readonly csrfToken: string | undefined;
}

/** Authenticates requests, and signs browsers in and out. */
@Injectable()
export class AuthService {
  private readonly throttle = new SignInThrottle();

  constructor(
    private readonly settings: Settings,
    private readonly sessions: Sessions,
    private readonly tokens: Tokens,
    private readonly cookies: Cookies,
  ) {}

  /** Fails unless the request is signed in and, if it changes anything by a cookie, came from our own pages. */
  async authenticate(request: Request): Promise<User> {
    // Any other scheme is meant for a proxy in front.
    const bearer = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (bearer !== undefined)
      return { ...(await this.verifyToken(request, bearer)).principal, csrfToken: undefined };

    const secret = this.cookies.read(request, 'session');
    const principal = secret && (await this.sessions.find(secret));
    if (!secret || !principal)
      throw new AccessError('unauthenticated', 'Sign in, or send a token as "Authorization: Bearer TOKEN".');
    const csrfToken = hmacOf(secret, 'csrf');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      this.refuseOtherSites(request);
      if (!isSame(request.get(CSRF_HEADER) ?? '', csrfToken))
        throw new AccessError(
          'forbidden',
          `The ${CSRF_HEADER} header is missing or out of date. Reload the page.`,
        );
    }
    return { ...principal, csrfToken };
  }

  async verifyToken(
    request: Request,
    token: string,
  ): Promise<{ credential: Credential; principal: Principal }> {
    // An issued token cannot be guessed, so it works even while somebody at the same address is locked out.
    const id = await this.tokens.identify(token);
    const credential: Credential | undefined = id ? { kind: 'token', id } : this.asAdmin(request, token);
    const principal = credential && (await this.sessions.principalOf(credential));
    if (credential && principal) return { credential, principal };
    throw new AccessError(
      'unauthenticated',
      'That token is wrong, revoked or expired. Ask an operator for one.',
    );
  }

  /** False for somebody who has no role. */
  async signIn(response: Response, credential: Credential): Promise<boolean> {
    const secret = await this.sessions.begin(credential);
    if (!secret) return false;
    await this.endSession(response.req);
    this.cookies.write(response, 'session', secret, this.settings.console.sessionMs);
    log.info({ method: credential.kind }, 'Signed in');
    return true;
  }

  async signOut(response: Response): Promise<void> {
    await this.endSession(response.req);
    this.cookies.clear(response, 'session');
  }

  refuseOtherSites({ headers: { origin, host } }: Request): void {
    if (origin === undefined || origin === this.settings.console.publicUrl) return;
    const from = URL.parse(origin);
    const isDowngraded = from?.protocol === 'http:' && this.settings.console.publicUrl?.startsWith('https:');
    if (from && from.host === host && !isDowngraded) return;
    throw new AccessError(
      'forbidden',
      'The request came from another site. Behind a proxy, set PRECEDENT_CONSOLE_URL to the public address.',
    );
  }

  private asAdmin({ ip = '' }: Request, token: string): Credential | undefined {
    const seconds = Math.ceil(this.throttle.waitMs(ip) / 1000);
    if (seconds > 0)
      throw new AccessError('rate-limited', `Too many wrong tokens. Try again in ${seconds} s.`, seconds);
    const { adminToken } = this.settings.console;
    if (adminToken !== undefined && isSame(token, adminToken)) return { kind: 'admin' };
    this.throttle.failed(ip, token);
    log.warn({ address: ip }, 'A wrong token was sent');
    return undefined;
  }

  private async endSession(request: Request): Promise<void> {
    const secret = this.cookies.read(request, 'session');
    if (secret) await this.sessions.end(secret);
  }
}
