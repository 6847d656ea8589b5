import { exclusionByPath } from './by-path.js';

test.each([
  ['web/package-lock.json', 'lock file'],
  ['go.sum', 'lock file'],
  ['vendor/lib/a.php', 'vendored code'],
  ['svc/vendor/github.com/a/b.go', 'vendored code'],
  ['web/node_modules/a/index.js', 'vendored code'],
  ['app.min.js', 'minified file'],
  ['app.js.map', 'source map'],
  ['api/shop.pb.go', 'generated file'],
  ['api/shop_pb2_grpc.py', 'generated file'],
  ['docs/guide.md', 'ignored by .precedent.yml'],
])('%s is skipped: %s', (path, reason) => {
  expect(exclusionByPath(path, { ignore: ['docs'] })).toEqual({ status: 'skipped', reason });
});

test.each([
  'package.json',
  'src/file.lock.ts',
  'src/vendor/invoice.ts',
  'vendor.ts',
  'build/release.ts',
  'admin.js',
  'levels/one.map',
  'docs/guide.md',
  'constructor',
])('%s is reviewed', (path) => {
  expect(exclusionByPath(path, { ignore: [] })).toBeUndefined();
});
