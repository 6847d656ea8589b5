import type { Subject } from './subject.js';
import * as gateway from './subjects/gateway.js';
import * as memory from './subjects/memory.js';
import * as reasoning from './subjects/reasoning.js';

/** Every subject, for the bus to check what arrives against its schema. */
export const SUBJECTS: readonly Subject[] = Object.values({ ...gateway, ...memory, ...reasoning });
