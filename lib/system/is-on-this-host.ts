import ipaddr from 'ipaddr.js'

export function isOnThisHost({ hostname }: Pick<URL, 'hostname'>) {
  const host = hostname.replace(/^\[|\]$/g, '').toLowerCase()
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback')
}
