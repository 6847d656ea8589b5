/** The text that a value encodes, if it encodes text. Takes the alphabet for URLs too. */
export function fromBase64(value: string): string | undefined {
  if (!/^[\w+/-]+=*$/.test(value)) return undefined;
  const text = Buffer.from(value, 'base64').toString('latin1');
  return /^[\t\r\n -~]{4,}$/.test(text) ? text : undefined;
}
