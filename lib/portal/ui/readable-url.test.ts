import { expect, test } from 'vitest'
import { readableUrl } from './readable-url'

test.each(['https://школа.рф/вебхук', 'https://школа.рф:8443/a/урок?класс=9', 'https://****:****@школа.рф/'])(
  'shows %s as it was typed',
  (typed) => {
    expect(new URL(typed).href).not.toBe(typed)
    expect(readableUrl(new URL(typed).href)).toBe(typed)
  },
)

test.each([
  ['escaped punctuation', 'https://h.test/i.php?t=a%2Bb%2Fc%20d'],
  ['Windows-1251 bytes', 'https://h.test/%F3%F0%EE%EA'],
  ['a right-to-left override', 'https://h.test/a%E2%80%AEb'],
  ['broken punycode', 'https://xn--9.test/'],
  ['an IPv6 address', 'https://[2001:db8::1]:8443/hook'],
])('leaves %s alone', (_, url) => {
  expect(readableUrl(url)).toBe(url)
})
