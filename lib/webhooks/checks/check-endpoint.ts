import { findEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { readTarget } from '@/lib/webhooks/endpoints/read-target'
import { runtime } from '@/lib/system/runtime'
import { runChecks } from './run-checks'

/** It stores nothing, so its deliberate failures reach neither the log nor the endpoint's health. */
export async function checkEndpoint(partnerId: string, id: string) {
  const { db, egress, settings } = runtime()
  return runChecks(egress, readTarget(await findEndpoint(db, partnerId, id)), settings.deliveryTimeoutMs)
}
