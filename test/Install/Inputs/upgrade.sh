#!/bin/sh
# usage: upgrade.sh PREFIX
# Leaves PREFIX as installing another build of the plugin would.
set -eu
digest() { sha1sum "$1"/lib/PerfectSwitch-*.so | cut -c1-40; }
old=$(digest "$1")
echo upgraded | tee -a "$1"/lib/PerfectSwitch-*.so >/dev/null
sed -i "s/$old/$(digest "$1")/" "$1"/lib/pkgconfig/* "$1"/share/perfect-switch/*
