import { issueAuthority, issueCertificate } from '@/bin/demo/issue-certificates'
import { auditInBothLanguages, expect, test } from '../support/browser'
import { startReceiver } from '../support/receiver'

const ADDRESSES = ['203.0.113.7', '2001:db8:1234:5678:9abc:def0:1234:0/112']

test.use({ settings: { EGRESS_IPS: ADDRESSES.join() } })

test('the portal and the guide list our addresses, and an attempt names an unknown authority', async ({
  portal,
  partner,
}) => {
  const root = await issueAuthority('Regional Trusted Root CA')
  const { key, cert } = await issueCertificate(root, ['localhost'])
  const receiver = await startReceiver(undefined, { key, cert: `${cert}\n${root.cert}` })
  await partner.api.put('/webhook', { url: receiver.url })
  await partner.publish()
  const newest = async () => (await partner.api.get('/deliveries')).data[0]
  await expect.poll(newest).toMatchObject({ attempt_count: 1 })
  await receiver.close()

  await auditInBothLanguages(portal, '/endpoints', 'source-ips')
  await expect(portal.getByRole('listitem').filter({ has: portal.locator('code') })).toHaveText(ADDRESSES)
  await auditInBothLanguages(portal, `/deliveries/${(await newest()).id}`, 'unknown-authority')
  await expect(portal.getByText('Regional Trusted Root CA').first()).toBeVisible()
  for (const language of ['en', 'ru']) {
    const guide = await (
      await fetch(new URL('/docs', portal.url()), { headers: { 'accept-language': language } })
    ).text()
    for (const address of ADDRESSES) expect(guide).toContain(address)
  }
})
