import { expect, test } from 'vitest'
import { localPath } from './local-path'

test('a page of this site keeps its query', () => {
  expect(localPath('/deliveries?status=pending&q=a%2Fb')).toBe('/deliveries?status=pending&q=a%2Fb')
})

test.each([
  'https://other.test/',
  '//other.test',
  '/\\other.test',
  '/\t/other.test',
  '/.//other.test',
  '/a/..//other.test',
  'javascript:alert(1)',
  '//[',
  '',
  undefined,
  [['/a', '/b']],
])('%j is not one', (given) => expect(localPath(given)).toBeNull())
