#!/usr/bin/env bash
# Installs the last commit as users would, from a tarball and from a git URL, and tries check, serve and verify.
set -euo pipefail

checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true
unset NODCHECK_URL NODCHECK_KEY

expect_status() {
  local wanted=$1 status=0
  shift
  "$@" || status=$?
  if [ "$status" -ne "$wanted" ]; then
    echo "FAILED: $* exited with $status, not $wanted" >&2
    exit 1
  fi
}

start_server() {
  "$nodcheck" serve --port 0 >serve.log &
  server=$!
  for _ in $(seq 120); do
    url=$(sed -n 's/^nodcheck listening on //p' serve.log)
    [ -z "$url" ] || return 0
    sleep 0.5
  done
  echo "FAILED: the server did not start in a minute" >&2
  exit 1
}

try_installed() {
  echo "== Installing $1"
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{"private": true}' >package.json
  npm install "$1"
  nodcheck=$PWD/node_modules/.bin/nodcheck

  echo "- README.md mentions Install" >done.md
  echo "# Install: this file is long enough for its digest to be in the record." >README.md
  expect_status 0 "$nodcheck" check done.md --file README.md=README.md
  expect_status 1 "$nodcheck" check done.md --file README.md=package.json

  start_server
  expect_status 0 "$nodcheck" check done.md --file README.md=README.md --server "$url" --record record.json
  curl -fsS --noproxy '*' "$url/" "$url/.well-known/jwks.json" -o home.html -o jwks.json
  kill "$server"
  expect_status 0 wait "$server"
  server=

  expect_status 0 "$nodcheck" verify record.json --jwks jwks.json --criteria done.md --file README.md=README.md
  expect_status 1 "$nodcheck" verify record.json --jwks jwks.json --file README.md=done.md
}

git init --quiet "$scratch/clone"
cd "$scratch/clone"
git fetch --quiet --update-shallow "$checkout" HEAD
git checkout --quiet -b trial FETCH_HEAD
npm ci --include=dev
npm pack --silent --pack-destination "$scratch"
rm -rf node_modules dist

try_installed "$scratch"/nodcheck-*.tgz
try_installed "git+file://$scratch/clone"
echo "The package works from a tarball and from a git URL."
