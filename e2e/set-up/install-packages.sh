#!/bin/sh
# Installs Debian's packages without starting their services: each test runs its own server, on loopback.
set -eu

policy=/usr/sbin/policy-rc.d
if [ ! -e "$policy" ]; then
  trap 'rm -f "$policy"' EXIT
  trap 'exit 1' HUP INT TERM
  printf '#!/bin/sh\nexit 101\n' > "$policy"
  chmod +x "$policy"
fi

apt-get update -qq
apt-get install -y -qq --no-install-recommends "$@"

# Its default site would listen on port 80 after the next boot.
case " $* " in *" nginx "*) update-rc.d nginx disable ;; esac
