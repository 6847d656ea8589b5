export { decodeMessage, type CodeBlock, type DecodedMessage } from './decode.js';
export { PostedFile, PostedMessage, readContent } from './read-content.js';
