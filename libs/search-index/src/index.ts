export { QdrantIndex } from './qdrant/qdrant-index.js';
export * from './search-index.js';
export { SqliteIndex } from './sqlite/sqlite-index.js';
export * from './terms.js';
