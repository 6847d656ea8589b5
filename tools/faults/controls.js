import { verdictsInForce } from './checks.js';
import { findingsOn } from './team.js';
import { flawed } from './world.js';

/** For each check, real damage of the kind that it looks for. A check that then still passes proves nothing. */
export const CONTROLS = {
  'Every accepted event is stored': async ({ cluster: { admin }, courier }) => {
    await admin.deleteEvent((await admin.events()).find(({ id }) => courier.accepted.has(id)));
  },

  'Every event has had its effect': async ({ host, team }) => {
    host.courier = undefined;
    const [pull] = team.owed.keys();
    await pull.push({ 'src/unheard.ts': flawed(0) });
  },

  'No comment is doubled': ({ team }) => {
    const [pull] = team.owed.keys();
    const [{ body, place }] = findingsOn(pull);
    pull.addByBot({ body, place });
  },

  'No verdict has disappeared': async ({ cluster, team }) => {
    const { id, scope } = (await verdictsInForce(cluster)).find(
      ({ findingId }) => findingId === team.verdicts[0].findingId,
    );
    await cluster.api(`POST /memories/${id}/retire`, { scope });
  },
};
