import { Controller, Get, NotFoundException, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { ConsoleOptions } from '../console-options.js';

const NOT_BUILT =
  'The web app is not built. Run "npm run build" in Precedent\'s folder, then reload. The API works without it.\n';

/** Vite puts a hash of the content in these names. */
const ASSETS = '/assets/';
/** Files lie at the top or among the assets. A dot further down is part of an id. */
const FILE = /^\/(assets\/.*|[^/]*\.\w+)$/;
const NOT_OURS = /^\/(auth|webhooks|\.well-known)(\/|$)/;

/** The web app's built files. They hold no data, so they ask for no sign-in. */
@Controller()
export class SiteController {
  constructor(private readonly options: ConsoleOptions) {}

  @Get('{*path}')
  async serve(@Req() { path }: Request, @Res() response: Response): Promise<void> {
    if (NOT_OURS.test(path)) throw new NotFoundException();
    if (FILE.test(path)) {
      if (!(await this.send(response, decodeURIComponent(path)))) throw new NotFoundException();
    } else if (!(await this.send(response, '/index.html'))) {
      response.status(503).type('text').end(NOT_BUILT);
    }
  }

  /** False when there is no such file. */
  private send(response: Response, path: string): Promise<boolean> {
    const headers = {
      'cache-control': path.startsWith(ASSETS) ? 'public, max-age=31536000, immutable' : 'no-cache',
    };
    return new Promise((resolve) => {
      response.sendFile(path, { root: this.options.siteDir, headers, acceptRanges: false }, () => {
        resolve(response.headersSent);
      });
    });
  }
}
