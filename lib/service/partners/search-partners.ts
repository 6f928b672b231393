import { publicIdOf } from '@/lib/partners/public-id'
import { db } from '@/lib/system/database'
import { foldText } from '@/lib/system/fold-text'

/**
 * The ids of the partners that have this text in their name or id, or in the address of a teammate, an open invitation
 * or an alert. Names are folded here, and come as one value: a row for each would cost this thread many times more.
 */
export async function searchPartners(text: string) {
  const part = foldText(text)
  const [found] = await db().$queryRaw<[{ names: string; holders: string }]>`
    SELECT (SELECT coalesce(json_agg(ARRAY[id, name]), '[]')::text FROM partners) AS names,
      coalesce(json_agg(DISTINCT partner_id), '[]')::text AS holders
    FROM (
      SELECT partner_id, email FROM memberships JOIN accounts ON accounts.id = account_id
      UNION ALL SELECT partner_id, email FROM one_time_links WHERE kind = 'invitation' AND expires_at > ${new Date()}
      UNION ALL SELECT partner_id, unnest(emails) FROM alert_settings) addresses
    WHERE strpos(translate(email, 'ёς', 'еσ'), ${part}) > 0`
  const holders = new Set(JSON.parse(found.holders) as string[])
  return (JSON.parse(found.names) as [id: string, name: string][])
    .filter(([id, name]) => holders.has(id) || foldText(`${name} ${publicIdOf(id)}`).includes(part))
    .map(([id]) => id)
}
