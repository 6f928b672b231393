import { X509Certificate } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { issueAuthority, issueCertificate } from '@/bin/demo/issue-certificates'
import { parseSettings } from '@/lib/system/settings'
import { egressOptionsOf } from '@/lib/webhooks/egress/egress-options'
import { readAuthorities } from '@/lib/webhooks/egress/read-authorities'
import { testAuthority } from '../support/certificates'
import { startReceiver } from '../support/receiver'
import { startService, temporaryFolder } from '../support/service'
import { waitFor } from '../support/wait'

const folder = temporaryFolder()
afterAll(() => rmSync(folder, { recursive: true }))

function save(content: string | Buffer) {
  const file = join(folder, 'authorities.pem')
  writeFileSync(file, content)
  return file
}

const [trusted, unknown] = [await issueAuthority('Further Root'), await issueAuthority('Unknown Root')]
const subjectsOf = (pems: string[]) => pems.map((pem) => new X509Certificate(pem).subject)

test.each([
  ['with a byte order mark and CRLF', `\uFEFF${trusted.cert}\n${unknown.cert}\n`.replaceAll('\n', '\r\n'), 2],
  ['joined with no line break', trusted.cert.trim() + unknown.cert.trim(), 2],
  ['among comments and a key', `# Корневой\n${trusted.key}\n${trusted.cert}\nsubject=x`, 1],
  ['in DER', new X509Certificate(trusted.cert).raw, 1],
])('a file %s is read whole', (_name, content, count) => {
  expect(subjectsOf(readAuthorities(save(content)))).toEqual(['CN=Further Root', 'CN=Unknown Root'].slice(0, count))
})

test.each(['', '<html>404</html>', trusted.key, `${trusted.cert}\n${unknown.cert.slice(0, 200)}`])(
  'a file with no certificate, or a cut one, stops the start (%#)',
  (content) => expect(() => readAuthorities(save(content))).toThrow(/^EGRESS_CA_CERTS .* holds something else/),
)

test('a missing file is named, and the public roots stay trusted beside a good one', () => {
  expect(() => readAuthorities(join(folder, 'none.pem'))).toThrow(/none\.pem cannot be read \(ENOENT\)/)
  const { ca } = egressOptionsOf(parseSettings({ EGRESS_CA_CERTS: save(trusted.cert) }))
  expect(subjectsOf(ca!)).toEqual(expect.arrayContaining(subjectsOf([rootCertificates[0]!, trusted.cert])))
})

test('the service trusts EGRESS_CA_CERTS beside NODE_EXTRA_CA_CERTS, and names any other authority', async () => {
  const middle = await issueAuthority('Unknown Sub CA', unknown)
  const leaf = await issueCertificate(middle, ['localhost'])
  const sending = (...above: string[]) => ({ key: leaf.key, cert: [leaf.cert, ...above].join('\n') })
  const naming = (cause: string, issuer: string) => ({
    error: 'tls',
    diagnosis: { cause, values: { issuer }, detail: expect.stringContaining(issuer) },
  })
  const cases = [
    [await issueCertificate(trusted, ['localhost']), { error: null }],
    [await testAuthority(), { error: null }],
    [sending(middle.cert), naming('unknownAuthority', 'Unknown Root')],
    [sending(middle.cert, unknown.cert), naming('unknownAuthority', 'Unknown Root')],
    [sending(), naming('unknownIssuer', 'Unknown Sub CA')],
  ] as const

  const service = await startService({ env: { EGRESS_CA_CERTS: save(trusted.cert) } })
  onTestFinished(service.remove)
  const { api } = await service.addPartner()
  for (const [identity, expected] of cases) {
    const receiver = await startReceiver(undefined, identity)
    onTestFinished(receiver.close)
    const endpoint = await api.post('/endpoints', { url: receiver.url })
    await api.post(`/endpoints/${endpoint.id}/test`)
    const [{ id }] = (await api.get(`/deliveries?endpoint_id=${endpoint.id}`)).data
    expect(await waitFor('an attempt', async () => (await api.get(`/deliveries/${id}`)).attempts[0])).toMatchObject(
      expected,
    )
    const { results } = await api.post(`/endpoints/${endpoint.id}/checks`)
    expect(results[2]).toMatchObject('diagnosis' in expected ? { diagnosis: expected.diagnosis } : { passed: true })
  }
})
