import type { GivenSettings } from '@/lib/system/settings'
import type { EgressOptions } from './create-egress'
import { defaultAuthorities, readAuthorities } from './read-authorities'

/** What the settings ask of egress. It throws a `StartupError` for a bad file of authorities. */
export const egressOptionsOf = ({ allowedPrivateCidrs, egressProxy, egressCaFile }: GivenSettings) =>
  ({
    allowedCidrs: allowedPrivateCidrs,
    proxy: egressProxy,
    ca: egressCaFile ? [...defaultAuthorities(), ...readAuthorities(egressCaFile)] : undefined,
  }) satisfies EgressOptions
