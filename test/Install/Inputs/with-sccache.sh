#!/bin/sh
# usage: with-sccache.sh COMMAND...
# Runs the command with a server of its own, which caches in ./sccache, and
# prints how many compilations hit and missed.
set -eu
SCCACHE_SERVER_PORT=$(python3 -c 'import socket
print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export SCCACHE_SERVER_PORT SCCACHE_DIR="$PWD/sccache" SCCACHE_CONF=/dev/null
sccache --start-server >&2
trap 'sccache --stop-server >/dev/null' EXIT
"$@" >&2
sccache --show-stats | awk '/^Cache (hits|misses) +[0-9]+$/ { print $2, $3 }' | xargs
