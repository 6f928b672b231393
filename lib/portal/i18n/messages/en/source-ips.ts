export const sourceIps = {
  title: 'Where requests come from',
  description: 'If your firewall admits only listed addresses, add all of these. Verify the signature all the same.',
  copy: 'Copy all',
  none: 'At present this service has no fixed addresses. If you need them, ask its operator.',
}
