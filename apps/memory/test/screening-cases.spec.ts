import { screenCases } from './cases.js';
import { startMemory } from './harness.js';
import { describeWithModel, realModel } from './real-model.js';

function screens(env) {
  test.each(['same-line', 'other-code'])(
    '%s: code silences nothing that should be shown, and every repeat is withheld or reaches the judge',
    async (name) => {
      const { withheld, shown } = await screenCases(await startMemory(env), name);
      expect({ silenced: shown.withheld, neverJudged: withheld.shown }).toEqual({
        silenced: [],
        neverJudged: [],
      });
      expect(withheld.doubtful.length + withheld.withheld.length).toBeGreaterThanOrEqual(10);
    },
  );
}

describe('rejections, by words alone', () => screens({}));

await describeWithModel('rejections, with the embedding model', () => screens(realModel));
