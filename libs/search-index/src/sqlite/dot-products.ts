/** The little of it that is used here. Node's types leave it to the browser's. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { dot: Dot } };
};

/** Takes byte offsets: where two vectors start, and where the first ends. */
type Dot = (a: number, b: number, end: number) => number;

const PAGE_BYTES = 65_536;
const STEP_BYTES = 16;

const [I32, F32, V128] = [0x7f, 0x7d, 0x7b];
const [A, B, END, SUM] = [0, 1, 2, 3];
const get = (local: number): number[] => [0x20, local];
const set = (local: number): number[] => [0x21, local];
const load = (pointer: number): number[] => [...get(pointer), 0xfd, 0x00, 4, 0];
const advance = (pointer: number): number[] => [...get(pointer), 0x41, STEP_BYTES, 0x6a, ...set(pointer)];
const lane = (at: number): number[] => [...get(SUM), 0xfd, 0x1f, at];
const [MULTIPLY_4, ADD_4, ADD, IS_BELOW] = [[0xfd, 0xe6, 0x01], [0xfd, 0xe4, 0x01], [0x92], [0x49]];
const [LOOP, AGAIN_IF, CLOSE] = [[0x03, 0x40], [0x0d, 0], [0x0b]];

// prettier-ignore
const DOT = [
  [1, 1, V128], // SUM is its one local.
  LOOP,
    get(SUM), load(A), load(B), MULTIPLY_4, ADD_4, set(SUM),
    advance(A), advance(B),
    get(A), get(END), IS_BELOW, AGAIN_IF,
  CLOSE,
  lane(0), lane(1), ADD, lane(2), ADD, lane(3), ADD,
  CLOSE,
].flat();

/** Every length here is under 128, and so one byte. */
const sized = (bytes: readonly number[]): number[] => [bytes.length, ...bytes];
const named = (name: string): number[] => sized([...Buffer.from(name)]);
const section = (id: number, only: readonly number[]): number[] => [id, ...sized([1, ...only])];

const MODULE = [
  [...Buffer.from('\0asm'), 1, 0, 0, 0],
  section(1, [0x60, ...sized([I32, I32, I32]), ...sized([F32])]), // The type,
  section(2, [...named('env'), ...named('memory'), 0x02, 0, 0]), // the memory that it imports,
  section(3, [0]), // the function of that type,
  section(7, [...named('dot'), 0x00, 0]), // its export
  section(10, sized(DOT)), // and its code.
].flat();

let compiled: object | undefined;

/**
 * Rows of numbers, to multiply with one query after another. JavaScript has no SIMD and checks every index, so the
 * loop is WebAssembly, which is short enough to spell out above.
 */
export class DotProducts {
  private readonly bytes: Uint8Array;
  private readonly dot: Dot;
  /** Rows are padded with zeros to whole steps. The query lies before the first. */
  private readonly stride: number;

  constructor(rows: number, rowBytes: number) {
    this.stride = Math.ceil(rowBytes / STEP_BYTES) * STEP_BYTES;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(((rows + 1) * this.stride) / PAGE_BYTES) });
    compiled ??= new WebAssembly.Module(Uint8Array.from(MODULE));
    this.dot = new WebAssembly.Instance(compiled, { env: { memory } }).exports.dot;
    this.bytes = new Uint8Array(memory.buffer);
  }

  get byteLength(): number {
    return this.bytes.byteLength;
  }

  setRow(row: number, vector: Uint8Array): void {
    this.bytes.set(vector, (row + 1) * this.stride);
  }

  setQuery(vector: Uint8Array): void {
    this.bytes.set(vector);
  }

  of(row: number): number {
    return this.dot(0, (row + 1) * this.stride, this.stride);
  }
}
