import { enableCompileCache } from 'node:module';

// Most of a short command's time goes to compiling its dependencies, so this comes before any of them loads.
enableCompileCache();
await import('./start.js');
