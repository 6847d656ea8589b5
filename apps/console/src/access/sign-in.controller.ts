import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { log } from '@precedent/telemetry';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { checked, readJson } from '../http/input.js';
import { AuthService } from './auth.service.js';
import { Cookies } from './cookies.js';
import { SignInLinks } from './links.store.js';
import { nextPage } from './next-page.js';
import { Challenge, OidcProvider } from './oidc.js';

const TOKEN_FORM_BYTES = 4096;
const AT_THE_PROVIDER_MS = 10 * 60_000;

const Pending = Challenge.extend({ next: z.string() });

/** The sign-in routes. They are outside /api, so that all of /api can require sign-in. */
@Controller('auth')
export class SignInController {
  private readonly provider: OidcProvider | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly auth: AuthService,
    private readonly links: SignInLinks,
    private readonly cookies: Cookies,
  ) {
    const { oidc } = settings.console;
    this.provider = oidc && new OidcProvider(oidc);
  }

  @Get('options')
  options(): { token: true; adminToken: boolean; oidc: { name: string } | null } {
    const { adminToken, oidc } = this.settings.console;
    const provider = oidc ? { name: new URL(oidc.issuer).host } : null;
    return { token: true, adminToken: adminToken !== undefined, oidc: provider };
  }

  @Post('token')
  async token(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.auth.refuseOtherSites(request);
    const { token } = checked(
      z.object({ token: z.string().trim() }),
      await readJson(response, TOKEN_FORM_BYTES),
    );
    await this.auth.signIn(response, (await this.auth.verifyToken(request, token)).credential);
    response.status(204).end();
  }

  /** The code is spent by the time any log holds it, and a redirect is never a Referer. */
  @Get('link')
  async link(@Req() request: Request, @Res() response: Response): Promise<void> {
    // A browser or a chat program that only prefetches the link must not use it up.
    if (request.method === 'HEAD' || request.get('sec-purpose')?.includes('prefetch')) {
      response.status(503).end();
      return;
    }
    const { code, next } = request.query;
    const isIn =
      typeof code === 'string' && (await this.links.redeem(code))
        ? await this.auth.signIn(response, { kind: 'admin' })
        : await this.auth.authenticate(request).then(Boolean, () => false);
    response.redirect(303, isIn ? nextPage(next) : '/sign-in?error=link');
  }

  @Get('oidc')
  async oidc(@Req() request: Request, @Res() response: Response): Promise<void> {
    await this.withProvider(response, async (provider) => {
      const { url, challenge } = await provider.begin();
      const pending = new URLSearchParams({ ...challenge, next: nextPage(request.query.next) });
      this.cookies.write(response, 'oidc', String(pending), AT_THE_PROVIDER_MS);
      return url;
    });
  }

  @Get('callback')
  async callback(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.cookies.clear(response, 'oidc');
    await this.withProvider(response, async (provider) => {
      const fields = new URLSearchParams(this.cookies.read(request, 'oidc'));
      const { data: pending } = Pending.safeParse(Object.fromEntries(fields));
      if (!pending)
        throw new Error('The browser began no sign-in at PRECEDENT_CONSOLE_URL in the last 10 minutes.');
      const identity = await provider.finish(request.originalUrl.replace(/^[^?]*/, ''), pending);
      if (await this.auth.signIn(response, { kind: 'oidc', identity })) return nextPage(pending.next);
      const { subject, email, groups } = identity;
      log.warn(
        { subject, hasVerifiedEmail: email !== undefined, groups },
        'PRECEDENT_ACCESS gives them no role',
      );
      return '/sign-in?error=denied';
    });
  }

  /** Why it failed goes to the log alone, since the provider's words are not ours to show. */
  private async withProvider(
    response: Response,
    step: (provider: OidcProvider) => Promise<string>,
  ): Promise<void> {
    try {
      if (!this.provider) throw new Error('PRECEDENT_OIDC_ISSUER is not set.');
      response.redirect(303, await step(this.provider));
    } catch (error) {
      log.warn({ setupErr: error }, 'Sign-in through OIDC failed');
      response.redirect(303, '/sign-in?error=oidc');
    }
  }
}
