import { log } from '@precedent/telemetry';
import { LogLevel, SocketModeClient, type Logger } from '@slack/socket-mode';

const OPEN_MS = 10_000;
const ignore = (): void => undefined;
const note = (message: unknown): void => {
  log.debug({ err: message }, 'Socket Mode reported a fault');
};

/** The SDK's debug lines quote every message, secrets and all, so they go nowhere at any level. */
const logger: Logger = {
  debug: ignore,
  info: ignore,
  warn: note,
  error: note,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.WARN,
};

/** Good for one connection. When the SDK's own reconnection fails, it throws where nobody can catch it. */
export function socketClient(appToken: string, slackApiUrl: string): SocketModeClient {
  return new SocketModeClient({
    appToken,
    logger,
    autoReconnectEnabled: false,
    clientOptions: {
      slackApiUrl,
      timeout: OPEN_MS,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
    },
  });
}
