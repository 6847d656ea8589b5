import { createAppAuth } from '@octokit/auth-app';
import { request } from '@octokit/request';
import type { Cache } from '@precedent/cache';
import { PrecedentError, type RepositoryRef } from '@precedent/contracts';
import { z } from 'zod';
import type { Account } from '../host.js';
import { HostClient, isRefusal, maybe, type Credentials, type HostApi } from '../http/index.js';
import { APP_PERMISSIONS } from './api.js';
import { botAccount } from './schemas.js';

/** Long enough for git to finish a fetch with a token that it was just given. */
const RENEW_BEFORE_MS = 5 * 60_000;

const Issued = z.object({ token: z.string(), expires_at: maybe(z.string()) });

/** Trades an App's key for the tokens of its installations. They are kept in memory, and nowhere else. */
export class GitHubApp {
  private readonly client: HostClient;
  private readonly installations = new Map<string, number>();
  private readonly auth: ReturnType<typeof createAppAuth>;

  constructor(api: HostApi, appId: string, privateKey: string, cache: Cache) {
    const authorization = (): Promise<string> => this.appAuthorization();
    this.client = new HostClient(api, { account: `app ${appId}`, authorization }, cache);
    // The hook replaces Octokit's own sending, so that its requests pass the allowlist and reach no other host.
    const hook = async (
      _send: unknown,
      options: Parameters<typeof request.endpoint.parse>[0],
    ): Promise<object> => {
      const call = request.endpoint.parse({ ...options, baseUrl: '' });
      return { data: await this.client.send('POST', call.url, call.body, Issued) };
    };
    this.auth = createAppAuth({ appId, privateKey, request: request.defaults({ request: { hook } }) });
  }

  async account(): Promise<Account> {
    return botAccount((await this.client.get('/app', z.object({ slug: z.string() }))).slug);
  }

  async credentials({ owner, name }: RepositoryRef): Promise<Credentials> {
    const repository = `${owner}/${name}`;
    let refused: string | undefined;
    return {
      account: `installation ${await this.installation(repository)}`,
      authorization: () => this.authorization(repository, refused),
      expire: (authorization) => {
        refused = authorization;
        // The App may have been installed again, under another number.
        this.installations.delete(repository);
      },
    };
  }

  private async installation(repository: string): Promise<number> {
    const known = this.installations.get(repository);
    if (known !== undefined) return known;
    try {
      const { id } = await this.client.get(`/repos/${repository}/installation`, z.object({ id: z.int() }));
      this.installations.set(repository, id);
      return id;
    } catch (error) {
      if (!isRefusal(error, 404)) throw error;
      throw new PrecedentError(
        'not-found',
        `The GitHub App cannot see ${repository}. Check the name, and install the App on that repository.`,
      );
    }
  }

  private async authorization(
    repository: string,
    refused: string | undefined,
    mayLookAgain = true,
  ): Promise<string> {
    const installationId = await this.installation(repository);
    const wanted = { type: 'installation', installationId, permissions: APP_PERMISSIONS } as const;
    try {
      // Octokit keeps a token until its last minute, and does not hear when it is refused.
      const { token, expiresAt } = await this.auth(wanted);
      const isSpent = `Bearer ${token}` === refused || Date.parse(expiresAt) - Date.now() < RENEW_BEFORE_MS;
      return `Bearer ${isSpent ? (await this.auth({ ...wanted, refresh: true })).token : token}`;
    } catch (error) {
      if (isRefusal(error, 422)) {
        throw new PrecedentError(
          'invalid-input',
          `The GitHub App lacks a permission on ${repository}. Grant "Contents: read" and "Pull requests: write".`,
        );
      }
      if (!isRefusal(error, 404) || !mayLookAgain) throw error;
      this.installations.delete(repository);
      return this.authorization(repository, refused, false);
    }
  }

  private async appAuthorization(): Promise<string> {
    try {
      return `Bearer ${(await this.auth({ type: 'app' })).token}`;
    } catch {
      throw new PrecedentError(
        'invalid-input',
        "GITHUB_APP_PRIVATE_KEY cannot sign. Set it to the whole text of the App's .pem file.",
      );
    }
  }
}
