import { type ComponentType, createContext, type ReactNode, Suspense, use, useState } from 'react';
import { useLocation } from 'wouter';
import { Dialog, Loading } from '../ui/index.js';
import { Boundary } from './Boundary.js';

interface MemoryRef {
  scope: string;
  id: string;
}

const OpenMemory = createContext<(memory: MemoryRef) => void>(() => undefined);

/** Opens a memory beside the page, as a citation does. */
export function useOpenMemory(): (memory: MemoryRef) => void {
  return use(OpenMemory);
}

export interface MemoryDrawerProps {
  /** Shows one memory. It is handed in, since the memory's pages import the shell. */
  MemoryPanel: ComponentType<MemoryRef>;
  children: ReactNode;
}

export function MemoryDrawer({ MemoryPanel, children }: MemoryDrawerProps): ReactNode {
  const [memory, setMemory] = useState<MemoryRef>();
  const [path] = useLocation();
  const [shownOn, setShownOn] = useState(path);
  if (shownOn !== path) {
    setShownOn(path);
    setMemory(undefined);
  }
  return (
    <OpenMemory value={setMemory}>
      {children}
      {memory && (
        <Dialog side title="From the team’s memory" onClose={() => setMemory(undefined)}>
          <Boundary resetOn={memory.id}>
            <Suspense fallback={<Loading />}>
              <MemoryPanel key={memory.id} {...memory} />
            </Suspense>
          </Boundary>
        </Dialog>
      )}
    </OpenMemory>
  );
}
