import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import type { Response } from 'express';

/** Anything shorter is a placeholder, and would match ordinary text. */
const MIN_KEY_LENGTH = 12;

export type Replacer = (field: string, value: unknown) => unknown;

/**
 * Writes every answer. Should another server's error ever quote a key that this process holds, it stops here.
 * Secrets that people choose are not looked for, since a caller could then test guesses by having them echoed.
 */
@Injectable()
export class Output {
  private readonly keys: readonly string[];

  constructor({ model, hosts, slack, qdrant }: Settings) {
    this.keys = [
      model?.apiKey,
      qdrant?.apiKey,
      slack.botToken,
      slack.appToken,
      ...hosts.configured.map(({ token }) => token),
    ].flatMap((key) => (key && key.length >= MIN_KEY_LENGTH ? JSON.stringify(key).slice(1, -1) : []));
  }

  text(value: unknown, replacer?: Replacer): string {
    return this.keys.reduce(
      (json, key) => json.replaceAll(key, '[REDACTED:key]'),
      JSON.stringify(value, replacer),
    );
  }

  json(response: Response, status: number, value: unknown, replacer?: Replacer): void {
    response.status(status).type('json').end(this.text(value, replacer));
  }
}
