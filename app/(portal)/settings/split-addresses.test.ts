import { expect, test } from 'vitest'
import { splitAddresses } from './split-addresses'

test.each([
  'a@s.test\r\nb@s.test\r\n',
  ' a@s.test,b@s.test; ',
  'a@s.test b@s.test',
  'a@s.test Борис <b@s.test>',
  '"Анна, директор" <a@s.test>, Борис Б. <b@s.test>',
])('%j is two addresses', (typed) => expect(splitAddresses(typed)).toEqual(['a@s.test', 'b@s.test']))

test('a word that is no address is kept, so that its refusal can name it', () => {
  expect(splitAddresses('a@s.test, school.test')).toEqual(['a@s.test', 'school.test'])
})
