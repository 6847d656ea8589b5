export { decodeMessage, type CodeBlock, type DecodedMessage } from './decode.js';
export { PostedFile, PostedMessage, readContent, readSnippet } from './read-content.js';
