import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { ConsoleOptions } from '../console-options.js';

/** The provider's redirect is a visit from another site, which only a lax cookie follows. */
const SAME_SITE = { session: 'strict', oidc: 'lax' } as const;
type Purpose = keyof typeof SAME_SITE;

@Injectable()
export class Cookies {
  constructor(
    private readonly settings: Settings,
    private readonly options: ConsoleOptions,
  ) {}

  read(request: Request, purpose: Purpose): string | undefined {
    return parse(request.headers.cookie ?? '')[this.nameOf(request, purpose)];
  }

  write(response: Response, purpose: Purpose, value: string, maxAge: number): void {
    const { req: request } = response;
    response.cookie(this.nameOf(request, purpose), value, { ...this.optionsOf(request, purpose), maxAge });
  }

  clear(response: Response, purpose: Purpose): void {
    response.clearCookie(this.nameOf(response.req, purpose), this.optionsOf(response.req, purpose));
  }

  /** The prefix keeps a sibling domain from planting one. */
  private nameOf(request: Request, purpose: Purpose): string {
    // Cookies know no ports, so a demo would sign its browser out of every other console on the machine.
    const port = this.options.isSample ? `_${request.socket.localPort ?? 0}` : '';
    return `${this.isSecure(request) ? '__Host-' : ''}precedent_${purpose}${port}`;
  }

  private optionsOf(request: Request, purpose: Purpose): CookieOptions {
    return { httpOnly: true, path: '/', sameSite: SAME_SITE[purpose], secure: this.isSecure(request) };
  }

  private isSecure(request: Request): boolean {
    return request.secure || (this.settings.console.publicUrl?.startsWith('https:') ?? false);
  }
}
