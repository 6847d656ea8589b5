import { createHash } from 'node:crypto';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { PrecedentError } from '@precedent/contracts';
import { DATA_FORMAT, refuseNewerFormat, type RawRecord } from '@precedent/records';
import { z } from 'zod';

// A backup is gzipped JSON Lines: a header, a line for each record, and the SHA-256 of all those lines.
const FORMAT = 1;
/** Far above any record. It keeps a file with no line ends out of memory. */
const MAX_LINE_BYTES = 256 * 1024 * 1024;
const NEWLINE = 0x0a;

/** All that every later format must keep, so that this version can tell that it is one. */
const Label = z.object({ precedent: z.literal('backup'), format: z.int().positive() });
const Header = Label.extend({ dataFormat: z.int().positive(), createdAt: z.iso.datetime() });
const Entry = z.object({
  kind: z.string().regex(/^[a-z][a-z0-9-]*$/),
  key: z.array(z.string()),
  format: z.int().positive(),
  json: z.string(),
});
const Line = z.union([Entry, z.object({ sha256: z.string() })]);

export async function* linesOfBackup(records: AsyncIterable<RawRecord>): AsyncIterable<string> {
  const hash = createHash('sha256');
  const line = (value: object): string => {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  };
  yield line({ precedent: 'backup', format: FORMAT, dataFormat: DATA_FORMAT, createdAt: new Date() });
  for await (const { kind, key, format, json } of records) yield line({ kind, key, format, json });
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

/** Only reading to the end without an error shows that the records were whole. */
export async function* recordsOfBackup(
  input: Readable,
  name: string,
  onHeader?: (header: z.infer<typeof Header>) => void,
): AsyncIterable<RawRecord> {
  const foreign = new PrecedentError('invalid-input', `${name} is not a Precedent backup.`);
  const damaged = new PrecedentError('invalid-input', `${name} is cut short or altered. Use another copy.`);
  const hash = createHash('sha256');
  let expected: 'header' | 'record' | 'nothing' = 'header';
  const fault = (): PrecedentError => (expected === 'header' ? foreign : damaged);

  for await (const bytes of unzippedLines(input, fault)) {
    const value = jsonOf(bytes);
    if (expected === 'header') {
      const label = Label.safeParse(value).data;
      if (!label) throw foreign;
      refuseNewerFormat(name, label.format, FORMAT);
      const header = Header.safeParse(value).data;
      if (!header) throw damaged;
      refuseNewerFormat(name, header.dataFormat, DATA_FORMAT);
      onHeader?.(header);
      expected = 'record';
    } else {
      const line = Line.safeParse(value).data;
      if (!line || expected === 'nothing') throw damaged;
      if ('kind' in line) yield line;
      else if (line.sha256 === hash.copy().digest('hex')) expected = 'nothing';
      else throw damaged;
    }
    hash.update(bytes);
  }
  if (expected !== 'nothing') throw fault();
}

/** Whether it starts as a backup of any format does. */
export async function isBackup(input: Readable): Promise<boolean> {
  try {
    for await (const bytes of unzippedLines(input, () => new Error()))
      return Label.safeParse(jsonOf(bytes)).success;
    return false;
  } catch {
    return false;
  }
}

/** Splits on bytes: `readline` also splits on U+2028, which JSON leaves as it is. */
async function* unzippedLines(input: Readable, fault: () => Error): AsyncIterable<Buffer> {
  const pending: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of pipeline(input, createGunzip(), () => undefined)) {
      let rest: Buffer = z.instanceof(Buffer).parse(chunk);
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        yield Buffer.concat([...pending.splice(0), rest.subarray(0, end + 1)]);
        [rest, size] = [rest.subarray(end + 1), 0];
      }
      pending.push(rest);
      size += rest.length;
      if (size > MAX_LINE_BYTES) throw fault();
    }
  } catch (error) {
    throw ZlibError.safeParse(error).success ? fault() : error;
  }
  if (size > 0) throw fault();
}

const ZlibError = z.object({ code: z.string().startsWith('Z_') });

function jsonOf(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
