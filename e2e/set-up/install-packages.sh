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

# These would listen on every address after the next boot.
for service in nginx prometheus; do
  case " $* " in *" $service "*) update-rc.d "$service" disable ;; esac
done
