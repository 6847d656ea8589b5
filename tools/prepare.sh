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

is_built() {
  [ -f "$root/apps/cli/dist/.built" ] &&
    [ -z "$(find "$root"/apps/*/src "$root"/libs/*/src "$root/node_modules/.installed" \
      -newer "$root/apps/cli/dist/.built" ! -name '*.spec.ts' | head -n 1)" ]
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
    node "$root/node_modules/typescript/bin/tsc" -b "$root/apps/cli" >&2 </dev/null ||
      fail "The build failed; its messages are above."
    touch "$root/apps/cli/dist/.built"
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

if is_installed && is_built; then
  use_node_24
else
  [ "$(node_major)" -ge 20 ] || fail "Precedent needs Node 20 or later, with npm."
  take_lock
  trap 'rm -f "$root/.preparing"' EXIT
  install_and_build
  rm -f "$root/.preparing"
  trap - EXIT
fi
