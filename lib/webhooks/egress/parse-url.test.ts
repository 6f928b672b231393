import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseEndpointUrl } from './parse-url'

test.each([
  ['https://h.test/i.php?r=a/b&a=1&a=2&t=a%2Bb+c#top', 'https://h.test/i.php?r=a/b&a=1&a=2&t=a%2Bb+c'],
  [' HTTPS://H.test/Hook \r\n', 'https://h.test/Hook'],
  ['\uFEFF\u00A0https://h.test/hook\u200B', 'https://h.test/hook'],
  ['https://h.test', 'https://h.test/'],
  ['https://h.test:443?a=1', 'https://h.test/?a=1'],
  [`https://h.test/a/../b/./%2e%2e//c?q='x'&j={"a"}&p=100%`, `https://h.test/a/../b/./%2e%2e//c?q='x'&j={"a"}&p=100%`],
  ['https://h.test/my hook?', 'https://h.test/my%20hook?'],
  ['https://Школа.рф/вебхук', 'https://xn--80atdl2c.xn--p1ai/%D0%B2%D0%B5%D0%B1%D1%85%D1%83%D0%BA'],
  ['https://my_school.h.test/', 'https://my_school.h.test/'],
  ['https://h.test.:8443/', 'https://h.test.:8443/'],
  ['https://0x7f.1/', 'https://127.0.0.1/'],
  ['https://h.test/@school', 'https://h.test/@school'],
])('%j is stored as %s', (text, url) => {
  expect(parseEndpointUrl(text)).toEqual({ ok: true, url, credentials: null })
})

test.each([
  ['b%40t:p%3Aw', 'b@t', 'p:w'],
  ['bot:p@ss', 'bot', 'p@ss'],
  ['бот:100%', 'бот', '100%'],
  ['token', 'token', ''],
])('sets the credentials %s apart', (userinfo, user, password) => {
  expect(parseEndpointUrl(`https://${userinfo}@h.test/`)).toEqual({
    ok: true,
    url: 'https://h.test/',
    credentials: { user, password },
  })
})

test.each([
  ['h.test/hook', 'url_invalid', 'Start the URL with https://'],
  ['localhost:8000/hook', 'url_invalid', 'Start the URL with https://'],
  ['', 'url_invalid', 'Start the URL with https://'],
  ['https://', 'url_invalid', 'host'],
  ['https:///hook', 'url_invalid', 'host'],
  ['https://h .test/', 'url_invalid', 'host'],
  ['https://h.test:99999/', 'url_invalid', 'port'],
  ['https://h.test:0/', 'url_invalid', 'port'],
  ['https://a.test\\@b.test/', 'url_invalid', 'host'],
  ['https://bot:hunter2/x@h.test/', 'url_invalid', 'percent-encode'],
  ['https://a%3Ab:hunter2@h.test/', 'url_invalid', 'colon'],
  ['https://h.test/a\r\nX: y', 'url_invalid', 'line break'],
  ['https://h.test/\0', 'url_invalid', 'unprintable'],
  ['https://h.test/\ud83d', 'url_invalid', 'unprintable'],
  [`https://h.test/${'a'.repeat(2034)}`, 'url_invalid', '2048'],
  [`https://h.test/${'я'.repeat(400)}`, 'url_invalid', 'Once percent-encoded'],
  ['http://bot:hunter2@h.test/hook', 'url_not_https', 'Start the URL with https://'],
  ['ftp://h.test/', 'url_not_https', 'only over HTTPS'],
  ['http://localhost:8000/hook', 'url_not_https', 'whiteboard listen --forward-to'],
  ['http://127.0.0.1:8000/hook', 'url_not_https', 'whiteboard listen --forward-to'],
])('refuses case %#', (text, code, words) => {
  const reason = code === 'url_invalid' ? expect.any(String) : undefined
  const verdict = parseEndpointUrl(text)
  expect(verdict).toEqual({ ok: false, code, detail: expect.stringContaining(words), reason })
  expect(JSON.stringify(verdict)).not.toContain('hunter2')
})

test.each([
  ['https://user:pa#ss@h.test/', 'unescaped_password'],
  ['https://user:12#34@h.test/', 'unescaped_password'],
  ['https://user:p@ss?x@h.test/', 'unescaped_password'],
  ['https://user:pa\\ss@h.test/', 'unescaped_password'],
  ['https://h.test:99999/', 'bad_port'],
  ['https://user:pass@h.test:80a/', 'bad_port'],
  ['https://h .test:443/', 'bad_host'],
  ['https://h.test:8443/@school', undefined],
  ['https://localhost:8443/?to=a@b.test', undefined],
])('the fault of %s is %s', (text, reason) => {
  expect(parseEndpointUrl(text)).toMatchObject(reason ? { reason } : { ok: true })
})

test('whatever is accepted is printable ASCII, and is accepted again unchanged', () => {
  const tail = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }))
  const text = fc.tuple(fc.constantFrom('https://', 'https://h.test', 'https://h.test/'), tail).map((x) => x.join(''))
  fc.assert(
    fc.property(text, (given) => {
      const parsed = parseEndpointUrl(given)
      fc.pre(parsed.ok)
      expect(parsed.url).toMatch(/^https:\/\/[!-~]+$/)
      expect(parseEndpointUrl(parsed.url)).toEqual({ ...parsed, credentials: null })
    }),
    { seed: 1, numRuns: 1000 },
  )
})
