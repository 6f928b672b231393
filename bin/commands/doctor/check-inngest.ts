import { createHash } from 'node:crypto'
import type { InngestSettings } from '@/inngest/create-client'
import type { FallbackCause } from '@/lib/system/runtime'
import type { GivenSettings } from '@/lib/system/settings'
import { failed, ok, reasonOf, skipped, warning, type Finding } from './finding'

const REACH_FIX = 'Start Inngest, or correct INNGEST_BASE_URL. Meanwhile the service delivers by itself.'

const FALLBACKS: Record<FallbackCause, Finding> = {
  unreachable: failed('A running instance cannot reach Inngest.', REACH_FIX),
  refused: failed(
    "Inngest refuses a running instance's calls.",
    'Its log quotes the reason, after "inngest refused". If that is a concurrency limit, lower INNGEST_SLOW_WORKERS.',
  ),
  silent: failed(
    'Inngest takes wakes and runs no step.',
    "Check that it can reach /api/inngest at INNGEST_SERVE_ORIGIN or PUBLIC_URL, and that the plan's quota is not spent.",
  ),
}

/** Inngest takes the key's hash in its place, so the key itself never travels. */
function tokenOf(signingKey: string) {
  const [, prefix = '', hex] = /^(signkey-\w+-)?(.*)$/.exec(signingKey)!
  return prefix + createHash('sha256').update(hex!, 'hex').digest('hex')
}

/** Neither call leaves anything in Inngest. A registration would, so the running instances speak for that. */
async function checkKeys(settings: InngestSettings) {
  const { createClient, fetchInTime } = await import('@/inngest/create-client')
  const { apiBaseUrl, eventBaseUrl } = createClient(settings)
  const { origin } = new URL(apiBaseUrl)
  const list = (key = '') =>
    fetchInTime(new URL('/v1/events?limit=1', apiBaseUrl), { headers: { authorization: `Bearer ${tokenOf(key)}` } })
  const isRefusal = ({ status }: Response) => status === 401 || status === 403
  try {
    let listed = await list(settings.signingKey)
    if (isRefusal(listed) && settings.signingKeyFallback) listed = await list(settings.signingKeyFallback)
    if (!listed.ok && !isRefusal(listed)) return [failed(`${origin} answers ${listed.status}.`, REACH_FIX)]
    const sent = await fetchInTime(new URL(`e/${settings.eventKey}`, eventBaseUrl), { method: 'POST', body: '[]' })
    const refused = [
      ...(isRefusal(listed) ? ['INNGEST_SIGNING_KEY'] : []),
      ...(isRefusal(sent) || sent.status === 404 ? ['INNGEST_EVENT_KEY'] : []),
    ]
    if (!refused.length) return [ok(`${origin} answers, and refuses neither key.`)]
    return refused.map((name) =>
      failed(`${origin} refuses ${name}.`, "Copy the key from the server's flags, or from Inngest Cloud's dashboard."),
    )
  } catch (error) {
    return [failed(`${origin} gives no answer: ${reasonOf(error)}.`, REACH_FIX)]
  }
}

export async function checkInngest({ inngest }: GivenSettings, fallbacks: (FallbackCause | null)[] = []) {
  if (!inngest) return [skipped('The embedded engine is in use.')]
  return [
    ...(await checkKeys(inngest)),
    ...[...new Set(fallbacks)].flatMap((cause) => (cause ? FALLBACKS[cause] : [])),
    ...(inngest.dev ? [warning('INNGEST_DEV turns signature checks off.', 'Unset it in production.')] : []),
  ]
}
