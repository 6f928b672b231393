import { expect, test } from 'vitest'
import { checkHost } from './check-host'
import { createGuard } from './guard-connection'

const failWith = (code: string) => () => Promise.reject(Object.assign(new Error(code), { code }))
const check = (url: string, addresses: string[], allowed: string[] = []) =>
  checkHost(
    createGuard(allowed, async () => addresses),
    url,
  )

test.each(['[::1]', '[::ffff:7f00:1]', '127.1', '2130706433', '0x7f.1', '127.0.0.1.'])(
  '%s is not public',
  async (host) => {
    const verdict = await checkHost(createGuard([], failWith('ENOTFOUND')), `https://${host}/`)
    expect(verdict).toMatchObject({ code: 'url_not_public' })
  },
)

test('one private address among public ones refuses the name, and is named', async () => {
  expect(await check('https://h.test/', ['11.0.0.1', '10.0.0.7'])).toMatchObject({
    code: 'url_not_public',
    detail: expect.stringContaining('h.test points to 10.0.0.7'),
  })
})

test('a public name passes, with IPv4 first', async () => {
  expect(await check('https://my_school.h.test.:8443/', ['2a00::1', '11.0.0.1'])).toEqual({
    ok: true,
    addresses: ['11.0.0.1', '2a00::1'],
  })
})

test('with one family of loopback allowed, localhost works on that family alone', async () => {
  const allowed = ['127.0.0.0/8']
  expect(await check('https://localhost/', ['::1', '127.0.0.1'], allowed)).toEqual({
    ok: true,
    addresses: ['127.0.0.1'],
  })
  expect(await check('https://localhost/', ['::1', '127.0.0.1'])).toMatchObject({ code: 'url_not_public' })
  expect(await check('https://h.test/', ['127.0.0.1', '10.0.0.7'], allowed)).toMatchObject({ code: 'url_not_public' })
})

test('a name with no address is unresolvable, and is shown as it was typed', async () => {
  expect(await check('https://h.test/', [])).toMatchObject({ code: 'url_unresolvable' })
  expect(await checkHost(createGuard([], failWith('ENOTFOUND')), 'https://xn--80atdl2c.test/')).toMatchObject({
    code: 'url_unresolvable',
    detail: expect.stringContaining('школа.test (ENOTFOUND)'),
  })
})

test('when our resolver is away, the refusal says so, and not that the name is misspelt', async () => {
  expect(await checkHost(createGuard([], failWith('ECONNREFUSED')), 'https://h.test/')).toMatchObject({
    code: 'url_unresolvable',
    detail: expect.stringContaining('our own name server'),
  })
})

test('running out of memory is not blamed on the name', async () => {
  await expect(checkHost(createGuard([], failWith('ENOMEM')), 'https://h.test/')).rejects.toThrow('ENOMEM')
})
