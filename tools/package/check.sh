#!/bin/sh
# Installs the last commit as users do, outside the checkout, and runs it. It needs the npm registry.
# Usage: check.sh [tarball-local] [tarball-global] [git-local] [git-global]
set -eu

root=$(CDPATH='' cd -- "$(dirname "$0")/../.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- tarball-local git-global

# `npm run` hands down our .npmrc, and puts our Node first on the PATH. A user has neither.
for name in $(env | sed -nE 's/^(npm_(package|lifecycle)_[a-z_]*)=.*/\1/p'); do unset "$name"; done
unset npm_config_ignore_scripts npm_config_omit_lockfile_registry_resolved npm_config_local_prefix
PATH=$(printf %s "$PATH" | tr : '\n' | grep -v '/node_modules/\.bin$' | paste -sd: -)
[ -z "${CHECK_NODE-}" ] || PATH=$(dirname "$CHECK_NODE"):$PATH

git clone --quiet "$root" "$work/clone"
(cd "$work/clone" && npm pack --loglevel=error --pack-destination "$work" >/dev/null)
[ -z "$(git -C "$work/clone" status --porcelain --ignored)" ] || {
  echo 'error: npm pack changed the checkout.' >&2
  exit 1
}

for way; do
  started=$(date +%s)
  place="$work/$way here"
  mkdir "$place"
  cd "$place"
  case $way in
    tarball-*) package=$(echo "$work"/*.tgz) ;;
    git-*) package=git+file://$work/clone ;;
    *) echo "error: there is no way called $way." >&2 && exit 2 ;;
  esac
  case $way in
    *-global)
      npm install --global --prefix "$place" --loglevel=error "$package"
      command=$place/bin/precedent
      ;;
    *)
      echo '{}' >package.json
      npm install --loglevel=error "$package"
      # A later install must leave ours whole, and ours must not have replaced the project's Node.
      npm install --loglevel=error
      [ ! -e node_modules/.bin/node ]
      command=$place/node_modules/.bin/precedent
      ;;
  esac
  installed=$(date +%s)
  node "$root/tools/package/try-installed.js" "$command"
  echo "$way, Node $(node --version): installed in $((installed - started)) s, $(du -sm . | cut -f1) MB; it works."
  cd "$work"
  rm -rf "$place"
done
