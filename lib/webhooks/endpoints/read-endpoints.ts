import { db } from '@/lib/system/database'
import { findEndpoint, oldestFirst, requireDefaultEndpoint } from './find-endpoint'
import { presentEndpoint, presentEndpoints } from './present-endpoints'

export async function listEndpoints(partnerId: string) {
  const rows = await db().endpoint.findMany({ where: { partnerId, deletedAt: null }, orderBy: oldestFirst })
  return { data: await presentEndpoints(rows) }
}

export const getEndpoint = async (partnerId: string, id: string) =>
  presentEndpoint(await findEndpoint(db(), partnerId, id))

export const getDefaultEndpoint = async (partnerId: string) =>
  presentEndpoint(await requireDefaultEndpoint(db(), partnerId))
