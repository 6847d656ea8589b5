export function dot(a: Float32Array | undefined, b: Float32Array | undefined): number {
  if (!a || !b) return 0;
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** Undefined for no vectors. */
export function sumOf(vectors: readonly Float32Array[], scale: number): Float32Array | undefined {
  return vectors[0]?.map((_, at) => scale * vectors.reduce((sum, vector) => sum + (vector[at] ?? 0), 0));
}

export function minus(a: Float32Array, b: Float32Array | undefined): Float32Array {
  return b ? a.map((value, at) => value - (b[at] ?? 0)) : a;
}
