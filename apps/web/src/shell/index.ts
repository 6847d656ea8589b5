export { useOpenMemory } from './MemoryDrawer.js';
export { useScope, WithScope } from './scope.js';
export { useMay, useSession } from './session.js';
