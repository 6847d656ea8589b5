export const DEFAULT_MISSION = `Keep what a reviewer who joins this team next year would need to know:
- conventions and architectural decisions, with their reasons;
- suggestions that the team turned down, and why;
- kinds of bug that keep coming back, and incidents with their causes.
Keep the names of files, helpers and settings exactly.
Leave out thanks, approvals, scheduling, typos, and anything true of one change alone.`;
