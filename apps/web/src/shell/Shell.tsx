import {
  BookOpen,
  Bookmark,
  ChartLine,
  GitPullRequestArrow,
  Keyboard,
  LogOut,
  Moon,
  Sun,
} from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useAction } from '../api/client.js';
import { toggleTheme, useTheme } from '../theme/theme.js';
import {
  activeShortcuts,
  Badge,
  Callout,
  IconButton,
  Loading,
  Select,
  type Shortcut,
  toastError,
  useKeys,
} from '../ui/index.js';
import { Boundary } from './Boundary.js';
import { KeyHelp } from './KeyHelp.js';
import { Logo } from './Logo.js';
import { MemoryDrawer, type MemoryDrawerProps } from './MemoryDrawer.js';
import { useScope } from './scope.js';
import { useSession } from './session.js';
import styles from './Shell.module.css';

const PLACES = [
  {
    href: '/reviews',
    holds: /^\/(reviews|comparisons)/,
    label: 'Reviews',
    key: 'r',
    Icon: GitPullRequestArrow,
  },
  { href: '/memory', holds: /^\/memory/, label: 'Memory', key: 'm', Icon: Bookmark },
  { href: '/playbook', holds: /^\/playbook/, label: 'Playbook', key: 'p', Icon: BookOpen },
  { href: '/insights', holds: /^\/insights/, label: 'Insights', key: 'i', Icon: ChartLine },
];

const WITHOUT = {
  reasoning: 'reviews can be neither read nor started',
  gateway: 'no review can be started',
  workflow: 'no review can be started, and no verdict given',
};

export function Shell({ MemoryPanel, children }: MemoryDrawerProps): ReactNode {
  const { name, role, isSample, silent } = useSession();
  const [path, navigate] = useLocation();
  const [help, setHelp] = useState<Shortcut[]>();
  const theme = useTheme();
  const signOut = useAction('DELETE /session', {
    // A new page, so that nothing of this person's stays in memory.
    onSuccess: () => location.assign('/sign-in'),
    onError: toastError,
  });
  const showHelp = (): void => setHelp(activeShortcuts());
  useKeys([
    ...PLACES.map(({ href, label, key }) => ({
      keys: `g ${key}`,
      does: `Go to ${label}`,
      run: () => navigate(href),
    })),
    { keys: 't', does: 'Switch between light and dark', run: toggleTheme },
    { keys: '?', does: 'Show these keys', run: showHelp },
  ]);
  return (
    <div className={styles.shell}>
      <header className={styles.bar}>
        <a href="#content" className={styles.skip}>
          Skip to the content
        </a>
        <Link href="/reviews" className={styles.home}>
          <Logo />
        </Link>
        <ScopePicker />
        {isSample && (
          <Badge
            tone="amber"
            title="An invented team and repository, made by precedent demo. The reviews of it are real."
          >
            Sample team
          </Badge>
        )}
        <nav aria-label="Console" className={styles.places}>
          {PLACES.map(({ href, holds, label, Icon }) => (
            <Link key={href} href={href} aria-current={holds.test(path) ? 'page' : undefined}>
              <Icon aria-hidden />
              {label}
            </Link>
          ))}
        </nav>
        <div className={styles.account}>
          <span className={styles.who}>
            {name} <span className="muted">· {role}</span>
          </span>
          <IconButton icon={Keyboard} label="Keys" className={styles.wideOnly} onClick={showHelp} />
          <IconButton
            icon={theme === 'dark' ? Sun : Moon}
            label={theme === 'dark' ? 'Light theme' : 'Dark theme'}
            onClick={toggleTheme}
          />
          <IconButton icon={LogOut} label="Sign out" onClick={() => signOut.mutate({})} />
        </div>
      </header>
      <main id="content" tabIndex={-1} className={styles.main}>
        {silent.map((service) => (
          <div key={service} role="status" className={styles.silent}>
            <Callout tone="amber">
              The {service} service does not answer, so {WITHOUT[service]}. This notice goes when it is back.
            </Callout>
          </div>
        ))}
        <MemoryDrawer MemoryPanel={MemoryPanel}>
          <Boundary resetOn={path}>
            <Suspense fallback={<Loading />}>{children}</Suspense>
          </Boundary>
        </MemoryDrawer>
      </main>
      {help && <KeyHelp shortcuts={help} onClose={() => setHelp(undefined)} />}
    </div>
  );
}

function ScopePicker(): ReactNode {
  const { scope = '', known, choose } = useScope();
  const [path, navigate] = useLocation();
  const scopes = new Set(['', ...known.map((one) => one.scope), scope]);
  return (
    <Select
      aria-label="Repository"
      className={styles.scope}
      value={scope}
      options={[...scopes].map((value) => ({ value, label: value || 'All repositories' }))}
      onChange={(picked) => {
        // One review or memory belongs to the scope that is being left.
        const list = PLACES.find(({ holds }) => holds.test(path))?.href ?? '/reviews';
        if (path !== list && path !== '/reviews/new') navigate(list);
        choose(picked || undefined);
      }}
    />
  );
}
