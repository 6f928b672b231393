import { fieldProblem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'

/** Refuses a URL that a sandbox and a live endpoint would share, since a sample could then reach real billing. */
export async function keepSandboxesApart(tx: Transaction, { partnerId, url, sandbox }: Endpoint) {
  if (!(await tx.endpoint.count({ where: { partnerId, url, sandbox: !sandbox, deletedAt: null } }))) return
  const detail = 'a sandbox and a live endpoint must not share a URL: a made-up event could reach real billing'
  throw fieldProblem('url_shared_with_sandbox', 'url', detail)
}
