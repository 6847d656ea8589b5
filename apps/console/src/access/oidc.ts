import type { OidcSettings } from '@precedent/config';
import * as client from 'openid-client';
import { z } from 'zod';
import type { Identity } from './grants.js';

const TIMEOUT_SECONDS = 10;

/** What a browser carries to the provider and back. It ties the answer to the browser that asked. */
export const Challenge = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
type Challenge = z.infer<typeof Challenge>;

type Claims = Readonly<Record<string, unknown>> & { readonly sub: string };

/** The authorisation code flow, with PKCE, against one provider. */
export class OidcProvider {
  private discovered: Promise<client.Configuration> | undefined;

  constructor(private readonly settings: OidcSettings) {}

  async begin(): Promise<{ url: string; challenge: Challenge }> {
    const [state, nonce] = [client.randomState(), client.randomNonce()];
    const verifier = client.randomPKCECodeVerifier();
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: this.settings.redirectUrl,
      scope: this.settings.scopes,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    });
    return { url: url.href, challenge: { state, nonce, verifier } };
  }

  async finish(query: string, { state, nonce, verifier }: Challenge): Promise<Identity> {
    const configuration = await this.configuration();
    const tokens = await client.authorizationCodeGrant(
      configuration,
      new URL(query, this.settings.redirectUrl),
      { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier, idTokenExpected: true },
    );
    const claims = tokens.claims();
    if (!claims) throw new Error('The provider sent no ID token.');
    const { groupsClaim } = this.settings;
    const isComplete = 'email_verified' in claims && groupsClaim in claims;
    if (isComplete || !configuration.serverMetadata().userinfo_endpoint)
      return identityIn([claims], groupsClaim);
    const info = await client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
    return identityIn([claims, info], groupsClaim);
  }

  /** On first use, so that a provider that is down stops neither the server nor its tokens. */
  private configuration(): Promise<client.Configuration> {
    this.discovered ??= this.discover().catch((error: unknown) => {
      this.discovered = undefined;
      throw error;
    });
    return this.discovered;
  }

  private async discover(): Promise<client.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    const execute = [client.enableNonRepudiationChecks];
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Settings allow plain http on loopback alone.
    if (issuer.startsWith('http:')) execute.push(client.allowInsecureRequests);
    const authentication = clientSecret === undefined ? client.None() : withSecret(clientSecret);
    return client.discovery(new URL(issuer), clientId, undefined, authentication, {
      execute,
      timeout: TIMEOUT_SECONDS,
    });
  }
}

/** Basic is the standard's default, but some providers take the secret only in the body. */
function withSecret(secret: string): client.ClientAuth {
  return (server, ...rest) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    (takesBasic ? client.ClientSecretBasic(secret) : client.ClientSecretPost(secret))(server, ...rest);
  };
}

const Verified = z.object({ email: z.string(), email_verified: z.literal([true, 'true']) });
const Groups = z.union([z.array(z.string()), z.string().transform((one) => [one])]);

/** An address counts only where the same source calls it verified. */
export function identityIn(sources: readonly [Claims, ...Claims[]], groupsClaim: string): Identity {
  const [email] = sources.flatMap((claims) => Verified.safeParse(claims).data?.email.toLowerCase() ?? []);
  const groups = sources.flatMap((claims) => Groups.safeParse(claims[groupsClaim]).data ?? []);
  return { subject: sources[0].sub, email, groups: [...new Set(groups)] };
}
