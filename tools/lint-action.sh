#!/bin/sh
# Checks action.yml with the given actionlint. That reads only workflows, so one job here uses the action, and another has its steps.
set -eu
{
  printf 'on:\n  workflow_dispatch:\n'
  sed -n '/^inputs:/,/^$/s/^/    /p' action.yml
  printf 'jobs:\n  user:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: ./\n'
  printf '  action:\n    runs-on: ubuntu-latest\n'
  sed -n '/^outputs:/,/^$/{/description:/d;s/^/    /;p;}' action.yml | sed -e '/:$/{/outputs:/!{N;s/\n *value://;};}'
  sed -n '/^  steps:/,$s/^/  /p' action.yml
} | "$1" -stdin-filename action.yml -
