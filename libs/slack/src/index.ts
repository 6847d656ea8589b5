export { decodeMessage } from './decode.js';
export { PostedFile, PostedMessage, readContent } from './read-content.js';
