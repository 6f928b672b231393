#!/bin/sh
# Runs the scenarios in a network namespace that has only loopback: some of Inngest's listeners ignore --host.
set -eu
cd "$(dirname "$0")/../.."

need() {
  command -v "$1" >/dev/null || { echo "$1 is not on PATH. Install $2." >&2; exit 1; }
}
need inngest "the Inngest server"
need redis-server "the package redis-server"
need unshare "the package util-linux (Linux only)"
need ip "the package iproute2"

# Anyone but root needs a user namespace too, and stays themselves in it, since PostgreSQL refuses to run as root.
[ "$(id -u)" = 0 ] && as_user= || as_user='--map-current-user --keep-caps'

exec unshare --net $as_user sh -c \
  'ip link set lo up && exec node_modules/.bin/vitest run --config e2e/inngest/vitest.config.ts "$@"' sh "$@"
