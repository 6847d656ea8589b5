import { enableCompileCache, registerHooks } from 'node:module';
import { quickResolve } from './quick-resolve.js';

// Most of a short command's time goes to finding and compiling its modules, so this comes before any of them loads.
enableCompileCache();
registerHooks({ resolve: quickResolve() });
await import('./start.js');
