import type { Subject } from './subject.js';
import * as browsing from './subjects/browsing.js';
import * as cache from './subjects/cache.js';
import * as evaluation from './subjects/evaluation.js';
import * as commits from './subjects/commits.js';
import * as gateway from './subjects/gateway.js';
import * as graph from './subjects/graph/index.js';
import * as hosts from './subjects/hosts.js';
import * as ingest from './subjects/ingest.js';
import * as memory from './subjects/memory/index.js';
import * as notifier from './subjects/notifier.js';
import * as outdatedLessons from './subjects/outdated-lessons.js';
import * as overlays from './subjects/overlays.js';
import * as pulls from './subjects/pulls.js';
import * as reasoning from './subjects/reasoning.js';
import * as reflection from './subjects/reflection.js';
import * as remarks from './subjects/remarks.js';
import * as replies from './subjects/replies.js';
import * as repositories from './subjects/repositories.js';
import * as reviews from './subjects/reviews.js';
import * as ruleFiles from './subjects/rule-files.js';
import * as trees from './subjects/trees.js';

/** Every subject, for the bus to check what arrives against its schema. */
export const SUBJECTS: readonly Subject[] = Object.values({
  ...browsing,
  ...cache,
  ...evaluation,
  ...commits,
  ...gateway,
  ...graph,
  ...hosts,
  ...ingest,
  ...memory,
  ...notifier,
  ...outdatedLessons,
  ...overlays,
  ...pulls,
  ...reasoning,
  ...reflection,
  ...remarks,
  ...replies,
  ...repositories,
  ...reviews,
  ...ruleFiles,
  ...trees,
});
