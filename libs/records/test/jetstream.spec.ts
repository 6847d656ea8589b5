import { jetstreamManager } from '@nats-io/jetstream';
import { Objm } from '@nats-io/obj';
import { connectNats } from '@precedent/bus';
import { describeWithNats, describeWithOwnServer, eventually, NATS } from '@precedent/testing';
import { openJetStreamRecords, openWholeJetStream } from '../src/index.js';
import { failure, large, Note, recordsContract } from './records-contract.js';

await describeWithNats('records in JetStream', (freshUrl) => {
  describe('contract', () => {
    recordsContract(() => {
      const url = freshUrl();
      return {
        open: async () => openJetStreamRecords(await connectNats(url)),
        opening: `(await import('@precedent/records')).openJetStreamRecords(
          await (await import('@precedent/bus')).connectNats(${JSON.stringify(url)}))`,
      };
    });
  });

  test('a restore that fills the bucket says so, and a smaller one can follow it', async () => {
    const link = await connectNats(freshUrl());
    const store = await openWholeJetStream(link);
    const { streams } = await jetstreamManager(link.connection);
    await streams.update(`KV_${link.namespace}-records`, { max_msgs: 50 });
    const notes = (count) =>
      Array.from({ length: count }, (_, n) => ({ kind: 'notes', key: [`${n}`], format: 1, json: '1' }));

    await expect(store.replace(notes(500), [])).rejects.toMatchObject(failure('unavailable', 'no room'));
    await store.replace(notes(1), []);
    expect([await store.isHalfRestored(), await Array.fromAsync(store.dump([]))]).toEqual([false, notes(1)]);
    await store.close();
  });

  describe('storage', () => {
    let records, notes, objects, bytesHeld, purgeChunks;
    beforeEach(async () => {
      const link = await connectNats(freshUrl());
      records = await openJetStreamRecords(link);
      notes = records.collection(Note);
      objects = await new Objm(link.connection).open(`${link.namespace}-large-records`);
      const { streams } = await jetstreamManager(link.connection);
      purgeChunks = ({ bucket, nuid }) =>
        streams.purge(`OBJ_${bucket}`, { filter: `$O.${bucket}.C.${nuid}` });
      bytesHeld = async () =>
        (await streams.info(`KV_${link.namespace}-records`)).state.bytes + (await objects.status()).size;
    });
    afterEach(() => records.close());

    test('keeps no earlier version, nor what a crashed writer uploaded, after a delete', async () => {
      await notes.put(['a'], { text: 'x'.repeat(100_000) });
      await notes.put(['a'], large('y'));
      await notes.put(['a'], large('z'));
      const [object, ...earlier] = await objects.list();
      expect(earlier).toEqual([]);
      await objects.putBlob({ name: `${object.name}-left-behind` }, Buffer.alloc(100_000));

      await notes.delete(['a']);
      expect(await bytesHeld()).toBeLessThan(5000);
    });

    test('does not hang when a large value is deleted halfway through a read', async () => {
      await notes.put(['a'], large('x'));
      const [object] = await objects.list();
      await purgeChunks(object);
      const reading = notes.get(['a']);
      await eventually(async () =>
        expect((await objects.status()).streamInfo.state.consumer_count).toBeGreaterThan(1),
      );

      await notes.delete(['a']);
      expect(await reading).toBeUndefined();
    });

    test('reports a large value that has gone, and lets it be deleted', async () => {
      await notes.put(['a'], large('x'));
      await objects.delete((await objects.list())[0].name);

      await expect(notes.get(['a'])).rejects.toMatchObject(failure('internal', 'damaged'));
      await notes.delete(['a']);
      expect(await notes.get(['a'])).toBeUndefined();
    });
  });
});

await describeWithOwnServer(NATS, 'records in JetStream, when the server stops', (server) => {
  test('are unavailable rather than absent, and are there after a restart', async () => {
    const records = await openJetStreamRecords(await connectNats(server().url));
    const notes = records.collection(Note);
    await notes.put(['a'], { text: 'kept' });

    await server().stop();
    await expect(notes.get(['a'])).rejects.toMatchObject(failure('unavailable', 'NATS'));
    await server().resume();
    expect(await eventually(() => notes.get(['a']))).toEqual({ text: 'kept' });
    await records.close();
  });
});
