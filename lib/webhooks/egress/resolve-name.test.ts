import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { lookUpError } from './look-up-process'
import { isOwnLookUpFault } from './own-faults'
import { createResolver } from './resolve-name'

// The system's own look-ups are tested in e2e/webhooks/names. These are the rules of time around them.
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const after = (ms: number, result: string[] | string) => () =>
  new Promise<string[]>((resolve, reject) =>
    setTimeout(() => (Array.isArray(result) ? resolve(result) : reject(lookUpError(result))), ms),
  )
const never = () => new Promise<string[]>(() => {})
const working = after(20, ['::2'])

async function settle(result: Promise<string[]>) {
  const settled = result.catch((error) => [error.code, isOwnLookUpFault(error) ? 'ours' : 'theirs'])
  await vi.advanceTimersByTimeAsync(9999)
  return Promise.race([settled, 'not known before the timeout'])
}

test.each([
  ['an unknown name', after(20, 'ENOTFOUND'), working, ['ENOTFOUND', 'theirs']],
  ["a name's broken servers", after(20, 'EAI_AGAIN'), working, ['EAI_AGAIN', 'theirs']],
  ["a name's silent servers", never, working, ['ETIMEOUT', 'theirs']],
  ['a resolver that fails every question', after(1, 'EAI_AGAIN'), after(1, 'EAI_AGAIN'), ['ERESOLVERDOWN', 'ours']],
  ['a system that finds no name at all', after(1, 'ENOTFOUND'), after(1, 'ENOTFOUND'), ['ERESOLVERDOWN', 'ours']],
  ['a silent resolver', never, never, ['ERESOLVERDOWN', 'ours']],
  ['a resolver that is back only just before the timeout', never, after(8000, ['::2']), ['ERESOLVERDOWN', 'ours']],
  ['a dead first resolver and a working second', after(5020, ['::1']), after(5020, ['::2']), ['::1']],
])('%s, where c-ares reaches no server', async (_name, name, control, expected) => {
  const resolve = createResolver(
    (asked) => (asked === 'h.test' ? name() : control()),
    async () => false,
  )
  expect(await settle(resolve('h.test', Date.now() + 10_000))).toEqual(expected)
})

test('callers share a look-up, and a failure is not remembered', async () => {
  const lookUp = vi.fn(after(20, ['::1'])).mockImplementationOnce(after(20, 'ENOTFOUND'))
  const resolve = createResolver(lookUp, async () => true)
  const ask = () => resolve('h.test', Date.now() + 10_000)
  expect(await settle(Promise.any([ask(), ask()]).catch(ask))).toEqual(['::1'])
  expect(lookUp).toHaveBeenCalledTimes(2)
})

test.each(['localhost', 'school.localhost', 'localhost.'])('%s is loopback, and nobody is asked', async (name) => {
  expect(await createResolver(never)(name, Infinity)).toEqual(['127.0.0.1', '::1'])
})
