import { Resolver } from 'node:dns/promises'
import type { NetworkError } from './own-faults'

/** Whether this machine's name servers give a clear answer about a name, be it that there is no such name. */
export function nameServerAnswers(name: string): Promise<boolean> {
  // A shared client would learn a short timeout from quick answers, and would miss a change of servers.
  return new Resolver({ timeout: 1000, tries: 2 }).resolve4(name).then(
    () => true,
    ({ code }: NetworkError) => code === 'ENOTFOUND' || code === 'ENODATA' || code === 'EBADNAME',
  )
}
