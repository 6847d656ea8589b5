import { randomBytes } from 'node:crypto';
import { z } from 'zod';

/** Somebody with an account, who uses the API where it serves and otherwise the web pages' own forms. */
export class GiteaUser {
  private readonly password = randomBytes(12).toString('hex');
  private readonly cookies = new Map<string, string>();

  private constructor(
    readonly serverUrl: string,
    readonly login: string,
  ) {}

  static async signUp(serverUrl: string, login: string): Promise<GiteaUser> {
    const user = new GiteaUser(serverUrl, login);
    const { password } = user;
    const email = `${login}@example.com`;
    await user.submit('/user/sign_up', { user_name: login, email, password, retype: password });
    return user;
  }

  gitUrl(repository: string): string {
    const { login: username, password } = this;
    return Object.assign(new URL(`${this.serverUrl}/${repository}.git`), { username, password }).href;
  }

  async token(scopes: readonly string[]): Promise<string> {
    const name = randomBytes(4).toString('hex');
    const created = await this.api('POST', `/users/${this.login}/tokens`, { name, scopes });
    return z.object({ sha1: z.string() }).parse(created).sha1;
  }

  async api(method: string, path: string, body?: unknown): Promise<unknown> {
    const authorization = `Basic ${btoa(`${this.login}:${this.password}`)}`;
    const reply = await fetch(`${this.serverUrl}/api/v1${path}`, {
      method,
      headers: { authorization, 'content-type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`Gitea answered ${method} ${path} with ${reply.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  /** Posts a form as a browser would, and gives the page that comes back. */
  async submit(path: string, fields: Record<string, string>): Promise<string> {
    if (this.cookies.size > 0 && !this.cookies.get('_csrf')) await this.visit('/user/settings');
    return this.visit(path, new URLSearchParams({ ...fields, _csrf: this.cookies.get('_csrf') ?? '' }));
  }

  private async visit(path: string, form?: URLSearchParams): Promise<string> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const method = form ? 'POST' : 'GET';
    const reply = await fetch(this.serverUrl + path, {
      method,
      headers: { cookie },
      body: form,
      redirect: 'manual',
    });
    for (const header of reply.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(header) ?? [];
      this.cookies.set(name, value);
    }
    const page = await reply.text();
    if (reply.status >= 400) throw new Error(`Gitea answered ${method} ${path} with ${reply.status}.`);
    return page;
  }
}
