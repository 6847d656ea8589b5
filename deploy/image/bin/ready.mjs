// The image's health check, since it has no curl. Its own agent, so that no proxy is asked.
import { get } from 'node:http';

get({ host: '127.0.0.1', port: process.env.PORT, path: '/readyz', agent: false }, ({ statusCode }) => {
  process.exit(statusCode === 200 ? 0 : 1);
});
