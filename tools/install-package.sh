#!/bin/sh
# Installs a Debian package that the tests need. Without root, it says what to install.
set -eu
package=$1
if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
  echo "The tests need $package. Install it (on Debian: sudo apt-get install $package), and run this again." >&2
  exit 1
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$package"
