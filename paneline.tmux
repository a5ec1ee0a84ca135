#!/bin/sh
# The entry for TPM and for the Claude Code plugin. Neither builds a package or shows its errors, so this does both.
cd "$(dirname "$0")" && mkdir -p .cache && client=$(command -v tmux) || exit

ask() { "$client" ${TMUX:+-S} ${TMUX:+"${TMUX%,*,*}"} "$@"; }

# At the server's start there is no client yet to show a message to.
say() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    [ -n "$(ask list-clients)" ] && break
    sleep 1
  done
  ask display-message -d 10000 "paneline: $1"
}

load() {
  # A server's PATH often lacks a Node that nvm installed, which the user's own shell finds.
  command -v npm || PATH=$(dirname "$("${SHELL:-sh}" -ilc 'command -v node' | tail -n 1)"):$PATH
  if [ ! -r dist/paneline.cjs ] || [ -n "$(find src package-lock.json -newer dist/paneline.cjs)" ]; then
    command -v npm || { say 'needs Node 20.19 or later, with npm'; return; }
    read -r builder <.cache/builder && kill -0 "$builder" && return
    sh -c 'echo $PPID' >.cache/builder
    ask display-message 'paneline: building, which takes a moment'
    npm ci --include=dev || { say "the build failed; see $PWD/.cache/install.log"; return; }
  fi
  /bin/sh "$PWD/sh/launch" load || say "could not start; see $PWD/.cache/install.log"
}

load </dev/null >.cache/install.log 2>&1 &
