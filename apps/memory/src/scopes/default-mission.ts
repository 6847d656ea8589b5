export const DEFAULT_MISSION = `Keep whatever this team's reviewers would ask for again:
- conventions, small ones too: naming, wording, test style, the tests and docs that a change needs, which helper to use;
- architectural decisions, with their reasons;
- suggestions that the team turned down, and why;
- kinds of bug that keep coming back, and incidents with their causes.
Keep the names of files, helpers and settings exactly.
Leave out thanks, approvals, scheduling, generic advice, and anything true of one change alone.`;
