import { spawn } from 'node:child_process';
import type { Process } from '../../terminal.js';

/** Only for a person at this machine's own screen. A text browser would take over the terminal, and use up the link. */
export function openerFor(
  { env, stdout }: Pick<Process, 'env' | 'stdout'>,
  platform: string,
): string | undefined {
  if (!stdout.isTTY || env.CI || env.SSH_CONNECTION) return undefined;
  if (platform === 'darwin') return 'open';
  return (env.DISPLAY ?? env.WAYLAND_DISPLAY) ? 'xdg-open' : undefined;
}

export function openBrowser(opener: string, url: string): void {
  // The link is printed as well, so a missing program is no fault.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
