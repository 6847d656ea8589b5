import { webAddress } from '../wording/precedents.js';
import { inline } from './escape.js';

/** Untrusted text, as a link if the address is plainly a web page. */
export function link(text: string, url: string | undefined): string {
  const address = webAddress(url)?.replace(
    /[()`\\]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return address ? `[${inline(text)}](${address})` : inline(text);
}
