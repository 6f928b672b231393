import { Socket } from 'node:dgram'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isOwnConnectionFault } from './own-faults'

const failed = (code: string, address = '127.0.0.1') => Object.assign(new Error(code), { code, address })
const allFailed = (...errors: Error[]) => new AggregateError(errors)

test.each([
  ['no free port', failed('EADDRNOTAVAIL'), true],
  ['our interface is down', failed('ENETDOWN'), true],
  ['our firewall', failed('EPERM'), true],
  ['no free port, then no IPv6', allFailed(failed('EADDRNOTAVAIL'), failed('ENETUNREACH', '::1')), true],
  ['no descriptor for the second address', allFailed(failed('ETIMEDOUT'), failed('EMFILE')), true],
  ['a closed port', failed('ECONNREFUSED'), false],
  ['a closed port, then no IPv6', allFailed(failed('ECONNREFUSED'), failed('EADDRNOTAVAIL', '::1')), false],
  ['a partner with only IPv6', failed('EADDRNOTAVAIL', '::1'), false],
  ['an unreachable network to which we have a route', failed('ENETUNREACH'), false],
])('%s', async (_name, error, ours) => {
  expect(await isOwnConnectionFault(error)).toBe(ours)
})

test('an unreachable network to which we have no route', async () => {
  const connect = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (this: Socket) {
    process.nextTick(() => this.emit('error', failed('ENETUNREACH')))
  })
  onTestFinished(() => connect.mockRestore())
  expect(await isOwnConnectionFault(failed('ENETUNREACH'))).toBe(true)
})
