# Sourced with $root set. Installs and builds what is missing or out of date, and puts Node 24 first on PATH.
# It writes to stderr alone, since stdout belongs to the command that follows.

fail() {
  echo "error: $1" >&2
  exit 1
}

node_major() {
  version=$(node --version 2>/dev/null) || version=v0
  version=${version#v}
  echo "${version%%.*}"
}

# The stamp holds a checksum, because a checkout gives files new times without changing them.
lock_sum() { cksum <"$root/package-lock.json"; }

is_installed() { [ "$(cat "$root/node_modules/.installed" 2>/dev/null)" = "$(lock_sum)" ]; }

# Whether a stamp exists, and nothing that `find` lists for the other arguments is newer.
is_fresh() {
  stamp=$1
  shift
  [ -f "$stamp" ] &&
    [ -z "$(find "$root/node_modules/.installed" "$@" -newer "$stamp" ! -name '*.spec.ts' -print | head -n 1)" ]
}

is_built() {
  is_fresh "$root/apps/cli/dist/.built" "$root/apps/cli/bundle.js" "$root"/apps/*/src "$root"/libs/*/src \
    -path '*/apps/web/src' -prune -o
}

# Only what serves the console waits for its pages: two commands, and the tests.
case ${0##*/}:${1-} in
  *:serve | *:demo | test:*) needs_site=true ;;
  *) needs_site=false ;;
esac

is_site_ready() {
  web=$root/apps/web
  ! $needs_site ||
    is_fresh "$web/dist/.built" "$web/src" "$web/public" "$web/index.html" "$web/vite.config.js" "$root/libs/api/src"
}

use_node_24() {
  [ "$(node_major)" -ge 24 ] || PATH="$root/node_modules/.bin:$PATH"
}

install_and_build() {
  if ! is_installed; then
    echo "Installing dependencies, which takes a minute or two the first time…" >&2
    if [ -f "$root/node_modules/.package-lock.json" ]; then verb=install; else verb=ci; fi
    (cd "$root" && npm "$verb" --no-save --include=dev --include=optional --loglevel=error) >&2 </dev/null ||
      fail "npm could not install the dependencies; its message is above."
    lock_sum >"$root/node_modules/.installed"
  fi
  use_node_24
  [ "$(node_major)" -ge 24 ] || fail "Precedent needs Node 24 or later on this platform."
  if ! is_built; then
    echo "Building…" >&2
    # Checking types takes most of the time, and `npm run typecheck` does that.
    node "$root/node_modules/typescript/bin/tsc" -b --noCheck "$root/apps/cli" >&2 </dev/null ||
      fail "The build failed; its messages are above."
    node "$root/apps/cli/bundle.js" >&2 </dev/null || fail "The build failed; its messages are above."
    touch "$root/apps/cli/dist/.built"
  fi
  if ! is_site_ready; then
    echo "Building the console…" >&2
    # npm may put Vite in either folder. NODE_ENV would otherwise choose React's slow build.
    (cd "$web" && PATH="$web/node_modules/.bin:$root/node_modules/.bin:$PATH" NODE_ENV=production \
      vite build --logLevel warn) >&2 </dev/null || fail "The console's build failed; its messages are above."
    touch "$web/dist/.built"
  fi
}

# Two first runs at once would install over each other. The link names its owner, so a dead one is noticed.
take_lock() {
  until ln -s "$$" "$root/.preparing" 2>/dev/null; do
    [ -w "$root" ] || fail "Cannot install into $root: it is not writable."
    owner=$(readlink "$root/.preparing") || continue
    if kill -0 "$owner" 2>/dev/null; then sleep 1; else rm -f "$root/.preparing"; fi
  done
}

if is_installed && is_built && is_site_ready; then
  use_node_24
else
  [ "$(node_major)" -ge 20 ] || fail "Precedent needs Node 20 or later, with npm."
  take_lock
  trap 'rm -f "$root/.preparing"' EXIT
  install_and_build
  rm -f "$root/.preparing"
  trap - EXIT
fi
