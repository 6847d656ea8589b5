import {
  appendFileSync,
  cpSync,
  createReadStream,
  existsSync,
  readdirSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { DeleteMemory, DiagnoseMemory } from '@precedent/contracts';
import { bytesUnder, tempDir } from '@precedent/testing';
import { ModelProcess } from '../src/embedding/model-process.js';
import { noTimeout, otherIssue, paraphrased, reworded } from './findings.js';
import { indexIn, scope, startBrokenHub, startHub, startMemory } from './harness.js';
import { describeWithModel, realModel, realModelDir } from './real-model.js';

const MONEY = 'Use integer cents for money, never floats';
const RULES = [MONEY, 'Never log personal data', 'Database migrations must be reversible'].map((text) => ({
  text,
}));
/** Shares no word with the rule, and gives no signal. */
const pricing = ['+const dollars = euros * 1.2;', 'src/billing/total.ts'] as const;

const startMirror = () =>
  startHub((request, response) => {
    const file = join(realModelDir, request.url!.split('/resolve/main/')[1]);
    if (existsSync(file)) createReadStream(file).pipe(response);
    else response.writeHead(404).end();
  });

await describeWithModel('memory with the embedding model', () => {
  test('recalls by meaning, and gives nothing for unrelated code', async () => {
    const memory = await startMemory(realModel);
    await memory.import(...RULES);
    expect(await memory.recall(...pricing)).toMatchObject({ titles: [MONEY], notices: [] });
    expect((await memory.recall('+.button { color: red; }', 'ui/button.css')).titles).toEqual([]);
    expect(await memory.bus.request(DiagnoseMemory, {})).toMatchObject([{ status: 'ok' }, { status: 'ok' }]);
  });

  test('withholds a rewording, and leaves a paraphrase and another issue on the line to the judge', async () => {
    const memory = await startMemory(realModel);
    await memory.reject(noTimeout);
    const { withheld, doubtful } = await memory.screen(reworded, paraphrased, otherIssue);
    expect([withheld, doubtful].map((some) => some.map(({ findingId }) => findingId))).toEqual([
      [reworded.id],
      [paraphrased.id, otherIssue.id],
    ]);
  });

  test('code that was recalled for before needs no model, and every change of memory shows at once', async () => {
    const first = await startMemory(realModel);
    await first.import(...RULES);
    const before = await first.recall(...pricing);
    const loading = jest.spyOn(ModelProcess, 'start');
    const second = await startMemory({ ...realModel, PRECEDENT_HOME: first.home });
    expect(await second.recall(...pricing)).toEqual(before);

    const { memory: added } = await first.add('Convert euros to dollars at the daily rate');
    expect((await second.recall(...pricing)).titles).toEqual([added.title, MONEY]);
    await first.bus.request(DeleteMemory, { scope, id: added.id });
    expect((await second.recall(...pricing)).titles).toEqual([MONEY]);
    expect(loading).not.toHaveBeenCalled();
    loading.mockRestore();
    expect(bytesUnder(first.home).includes('daily rate')).toBe(false);
  });

  test('embeds what was stored while the model was unavailable', async () => {
    const online = await startMemory(realModel);
    await online.add('Close every socket.');
    const offline = await startMemory({ ...(await startBrokenHub()).env, PRECEDENT_HOME: online.home });
    await offline.import(...RULES);
    expect((await offline.recall(...pricing)).titles).toEqual([]);
    expect((await online.recall(...pricing)).titles).toEqual([MONEY]);
  });

  test('embeds everything again for another model, even under the same name', async () => {
    const first = await startMemory(realModel);
    await first.import(...RULES);
    const index = indexIn(first.home);
    const models = async () => [...new Set((await index.summarise(scope)).map(({ model }) => model))];
    const before = await models();

    const folder = join(tempDir(), 'all-MiniLM-L6-v2');
    cpSync(realModelDir, folder, { recursive: true });
    appendFileSync(join(folder, 'tokenizer.json'), '\n');
    // Queries then fall back on the full weights.
    writeFileSync(join(folder, 'onnx/model_quantized.onnx'), 'damaged');
    const second = await startMemory({ PRECEDENT_HOME: first.home, PRECEDENT_EMBEDDING_MODEL: folder });
    await second.add('Close every socket.');

    expect((await second.recall(...pricing)).titles).toEqual([MONEY]);
    expect(await models()).toEqual([expect.not.stringMatching(before[0]!)]);
  });

  test('shares one cache between downloads, replaces a corrupt copy, then needs no hub', async () => {
    const hub = await startMirror();
    const noticesOfNewProcess = async () => (await (await startMemory(hub.env)).add(MONEY)).notices;
    const owner = join(hub.env.PRECEDENT_MODEL_CACHE, 'Xenova');
    expect(await Promise.all([noticesOfNewProcess(), noticesOfNewProcess()])).toEqual([[], []]);
    expect(readdirSync(owner)).toEqual(['all-MiniLM-L6-v2']);

    truncateSync(join(owner, 'all-MiniLM-L6-v2/onnx/model.onnx'), 1_000_000);
    expect(await noticesOfNewProcess()).toEqual([]);

    hub.requests.length = 0;
    expect(await noticesOfNewProcess()).toEqual([]);
    expect(hub.requests).toEqual([]);
  });

  test('a model whose process ends fails its requests, and does not leave them waiting', async () => {
    const model = await ModelProcess.start(realModelDir, new AbortController().signal);
    model.stop();
    await expect(model.embed(['one'])).rejects.toThrow();
    await expect(model.embed(['two'])).rejects.toThrow();
  });
});
