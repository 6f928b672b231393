import { expect, test } from 'vitest'
import { chooseLocale } from './choose-locale'

test.each([
  [undefined, 'ru-RU,ru;q=0.9,en;q=0.8', 'ru'],
  [undefined, 'RU-ru', 'ru'],
  [undefined, 'kk, en;q=0.5, ru;q=0.8', 'ru'],
  [undefined, 'en-GB,ru;q=0.5', 'en'],
  [undefined, 'de', 'en'],
  [undefined, null, 'en'],
  ['en', 'ru', 'en'],
  ['../x', 'ru', 'ru'],
])('cookie %s and Accept-Language %s give %s', (cookie, header, locale) => {
  expect(chooseLocale(cookie, header)).toBe(locale)
})
