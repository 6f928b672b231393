import { expect, test } from 'vitest'
import { maskText } from './mask-text'

test.each([
  ['a key, a key', ['key'], 'a ****, a ****'],
  ['Bearer t0ken!', ['t0ken', 'Bearer t0ken'], '****!'],
  ['-abcdef-', ['abcd', 'cdef'], '-****-'],
  ['{"k":"a\\/b+\\"c"} ?k=a%2Fb%2B%22c', ['a/b+"c'], '{"k":"****"} ?k=****'],
  ['a&amp;&lt;&quot;&#x27; a&amp;&lt;&quot;&#039; a&amp;&lt;&quot;&#39;', [`a&<"'`], '**** **** ****'],
  [String.raw`\u044f\/1 \u044f/1`, ['я/1'], '**** ****'],
  ['aaaaaa', ['aaa'], '********'],
  ['plain', [''], 'plain'],
])('%s', (text, conceal, masked) => {
  expect(maskText(text, conceal, 100)).toBe(masked)
})

test('a value that the cut splits is masked, and one beyond it is dropped', () => {
  expect(maskText('ab secret secret', ['secret'], 5)).toBe('ab ****')
})
