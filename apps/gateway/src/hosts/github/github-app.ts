import type { Cache } from '@precedent/cache';
import { PrecedentError, type RepositoryRef } from '@precedent/contracts';
import signJwt from 'universal-github-app-jwt';
import { z } from 'zod';
import type { Account } from '../host.js';
import { HostClient, isRefusal, maybe, type Credentials, type HostApi } from '../http/index.js';
import { APP_PERMISSIONS } from './api.js';
import { botAccount } from './schemas.js';

/** Long enough for git to finish a fetch with a token that it was just given. */
const RENEW_BEFORE_MS = 5 * 60_000;
const TOKEN_LIFE_MS = 3_600_000;

const Issued = z.object({ token: z.string(), expires_at: maybe(z.string()) });

interface Token {
  readonly authorization: string;
  readonly renewAt: number;
}

/** Trades an App's key for the tokens of its installations. They are kept in memory, and nowhere else. */
export class GitHubApp {
  private readonly client: HostClient;
  private readonly installations = new Map<string, number>();
  private readonly tokens = new Map<number, Token>();

  constructor(api: HostApi, appId: string, privateKey: string, cache: Cache) {
    const authorization = (): Promise<string> => appAuthorization(appId, privateKey);
    this.client = new HostClient(api, { account: `app ${appId}`, authorization }, cache);
  }

  async account(): Promise<Account> {
    return botAccount((await this.client.get('/app', z.object({ slug: z.string() }))).slug);
  }

  async credentials({ owner, name }: RepositoryRef): Promise<Credentials> {
    const repository = `${owner}/${name}`;
    return {
      account: `installation ${await this.installation(repository)}`,
      authorization: () => this.authorization(repository),
      expire: (refused) => {
        // The App may have been installed again, under another number.
        this.installations.delete(repository);
        for (const [id, token] of this.tokens) if (token.authorization === refused) this.tokens.delete(id);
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

  private async authorization(repository: string, mayLookAgain = true): Promise<string> {
    const id = await this.installation(repository);
    const known = this.tokens.get(id);
    if (known && Date.now() < known.renewAt) return known.authorization;
    try {
      const token = await this.issue(id);
      this.tokens.set(id, token);
      return token.authorization;
    } catch (error) {
      if (isRefusal(error, 422)) {
        throw new PrecedentError(
          'invalid-input',
          `The GitHub App lacks a permission on ${repository}. Grant "Contents: read" and "Pull requests: write".`,
        );
      }
      if (!isRefusal(error, 404) || !mayLookAgain) throw error;
      this.installations.delete(repository);
      return this.authorization(repository, false);
    }
  }

  private async issue(installation: number): Promise<Token> {
    const path = `/app/installations/${installation}/access_tokens`;
    const issued = await this.client.send('POST', path, { permissions: APP_PERMISSIONS }, Issued);
    const expiresAt = Date.parse(issued.expires_at ?? '') || Date.now() + TOKEN_LIFE_MS;
    return { authorization: `Bearer ${issued.token}`, renewAt: expiresAt - RENEW_BEFORE_MS };
  }
}

async function appAuthorization(appId: string, privateKey: string): Promise<string> {
  try {
    return `Bearer ${(await signJwt({ id: appId, privateKey })).token}`;
  } catch {
    throw new PrecedentError(
      'invalid-input',
      "GITHUB_APP_PRIVATE_KEY cannot sign. Set it to the whole text of the App's .pem file.",
    );
  }
}
