#!/bin/sh
# Fails, and names the members, if the folders of c/ include each other in a cycle, or if the object
# files on the command line use each other's symbols in one. tsort fails on a cycle.
set -eu

grep -rE '^#include "[a-z]+/' c | sed -E 's,^c/([a-z]+)/[^"]*"([a-z]+)/.*,\1 \2,' | tsort >/dev/null

nm --print-file-name --extern-only --portability "$@" | awk '
  $3 == "U" { users[$2] = users[$2] " " $1 }
  $3 ~ /^[BDRT]$/ { definer[$2] = $1 }
  END {
    for (symbol in definer)
      for (i = split(users[symbol], user); i > 0; i--)
        print user[i], definer[symbol]
  }' | tsort >/dev/null
