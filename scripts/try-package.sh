#!/usr/bin/env bash
# Installs the last commit as users would, from a tarball and from a git URL, and tries check, serve, verify and the library.
set -euo pipefail

checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache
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
  for _ in $(seq 600); do
    url=$(sed -n 's/^nodcheck listening on //p' serve.log)
    [ -z "$url" ] || return 0
    sleep 0.5
  done
  echo "FAILED: the server did not start in five minutes" >&2
  exit 1
}

expect_light() {
  local megabytes
  megabytes=$(du -sm node_modules | cut -f1)
  echo "It takes $megabytes MB."
  expect_status 0 test "$megabytes" -le 25
  expect_status 1 grep -rlaP '^\x7fELF' node_modules
}

try_installed() {
  echo "== Installing $1"
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{"private": true}' >package.json
  npm install "$1"
  nodcheck=$PWD/node_modules/.bin/nodcheck
  expect_light
  expect_status 0 grep -q "^zod .*(MIT)" node_modules/nodcheck/dist/THIRD-PARTY-LICENCES.txt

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

  cat >use.mts <<'END'
import { readFileSync } from "node:fs";
import { check, lint, verify } from "nodcheck";

const request = { criteria: ["there must be a log"], evidence: { log: "Done" } };
const [record, jwks] = ["record.json", "jwks.json"].map((path) => JSON.parse(readFileSync(path, "utf8")));
const results = [(await check(request)).ok, (await lint(request)).ok, (await verify(record, jwks)).valid];
process.exitCode = results.every((result) => result === true) ? 0 : 1;
END
  expect_status 0 "$checkout/node_modules/.bin/tsc" use.mts --strict --module nodenext --types node --typeRoots "$checkout/node_modules/@types"
  expect_status 0 node use.mjs
}

git init --quiet "$scratch/clone"
cd "$scratch/clone"
git fetch --quiet --update-shallow "$checkout" HEAD
git checkout --quiet -b trial FETCH_HEAD
npm ci --include=dev
npm pack --silent --pack-destination "$scratch"
npx publint --strict "$scratch"/nodcheck-*.tgz
rm -rf node_modules dist

try_installed "$scratch"/nodcheck-*.tgz
try_installed "git+file://$scratch/clone"
echo "The package works from a tarball and from a git URL."
