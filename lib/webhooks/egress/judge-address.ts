import ipaddr from 'ipaddr.js'

type Address = ipaddr.IPv4 | ipaddr.IPv6

// Ordinary addresses, and the special-purpose blocks that IANA marks as globally reachable.
const PUBLIC_RANGES = ['unicast', 'amt', 'as112', 'as112v6', 'orchid2', 'droneRemoteIdProtocolEntityTags']
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3')
// IPv6 blocks that carry an IPv4 address, and the byte at which it starts: mapped, NAT64 and 6to4.
const IPV4_CARRIERS = [
  { block: ipaddr.parseCIDR('::ffff:0:0/96'), offset: 12 },
  { block: ipaddr.parseCIDR('64:ff9b::/96'), offset: 12 },
  { block: ipaddr.parseCIDR('2002::/16'), offset: 2 },
]

/** Makes the test of whether we may connect to an address: it is public, or in a range that the operator allows. */
export function createAddressJudge(allowedCidrs: readonly string[]): (address: string) => boolean {
  const allowed = allowedCidrs.map((cidr) => ipaddr.parseCIDR(cidr))
  return (text) => {
    if (!ipaddr.isValid(text)) return false
    const address = unwrap(ipaddr.parse(text))
    return isPublic(address) || allowed.some((block) => liesIn(address, block))
  }
}

function isPublic(address: Address): boolean {
  // ipaddr.js calls all unassigned IPv6 space unicast.
  return PUBLIC_RANGES.includes(address.range()) && (address.kind() === 'ipv4' || liesIn(address, GLOBAL_UNICAST))
}

function unwrap(address: Address): Address {
  const carrier = IPV4_CARRIERS.find(({ block }) => liesIn(address, block))
  return carrier ? ipaddr.fromByteArray(address.toByteArray().slice(carrier.offset, carrier.offset + 4)) : address
}

function liesIn(address: Address, block: [Address, number]): boolean {
  return address.kind() === block[0].kind() && address.match(block)
}
