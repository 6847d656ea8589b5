import { enableCompileCache } from 'node:module';

// Only modules that load after this call are cached, hence the late import.
enableCompileCache();
await import('./start.js');
