import { SearchX } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { statusOf } from './api/api-error.js';
import { useApi } from './api/client.js';
import { ComparisonPage } from './comparison/ComparisonPage.js';
import { ReviewPage } from './review/ReviewPage.js';
import { ReviewsPage } from './review-list/ReviewsPage.js';
import { StartPage } from './reviews/start/StartPage.js';
import { SessionContext } from './shell/session.js';
import { Shell } from './shell/Shell.js';
import { SignInPage } from './sign-in/SignInPage.js';
import { ButtonLink, Empty, ErrorState, PageHeader, withQuery } from './ui/index.js';

const MemoryPage = lazy(async () => ({ default: (await import('./memory/MemoryPage.js')).MemoryPage }));
const MemoryPanel = lazy(async () => ({ default: (await import('./memory/MemoryPanel.js')).MemoryPanel }));
const PlaybookPage = lazy(async () => ({
  default: (await import('./playbook/PlaybookPage.js')).PlaybookPage,
}));
const InsightsPage = lazy(async () => ({
  default: (await import('./insights/InsightsPage.js')).InsightsPage,
}));

const RECHECK_MS = 5000;

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/sign-in" component={SignInPage} />
      <Route component={SignedIn} />
    </Switch>
  );
}

function SignedIn(): ReactNode {
  const session = useApi(
    'GET /session',
    {},
    { refetchInterval: ({ state }) => Boolean(state.data?.silent.length) && RECHECK_MS },
  );
  if (statusOf(session.error) === 401) {
    const next = location.pathname + location.search;
    return <Redirect replace to={withQuery('/sign-in', { next: next === '/' ? undefined : next })} />;
  }
  if (!session.data)
    return <main>{session.isError && <ErrorState error={session.error} retry={session.refetch} />}</main>;
  return (
    <SessionContext value={session.data}>
      <Shell MemoryPanel={MemoryPanel}>
        <Switch>
          <Route path="/">
            <Redirect replace to="/reviews" />
          </Route>
          <Route path="/reviews" component={ReviewsPage} />
          <Route path="/reviews/new" component={StartPage} />
          <Route path="/reviews/:id/:tab?">
            {({ id, tab }) => <ReviewPage key={id} id={id} tab={tab} />}
          </Route>
          <Route path="/comparisons/:id">{({ id }) => <ComparisonPage key={id} id={id} />}</Route>
          <Route path="/memory/:id?">
            <MemoryPage />
          </Route>
          <Route path="/playbook/:tab?">
            <PlaybookPage />
          </Route>
          <Route path="/insights">
            <InsightsPage />
          </Route>
          <Route>
            <PageHeader title="Not found" />
            <Empty
              icon={SearchX}
              title="There is no such page"
              action={<ButtonLink href="/reviews">Go to Reviews</ButtonLink>}
            />
          </Route>
        </Switch>
      </Shell>
    </SessionContext>
  );
}
