import { PLATFORM_ID } from '@/lib/contract/event-types'
import type { Missed } from '@/lib/contract/endpoints'
import { formatEventTime } from '@/lib/contract/fields'
import { queueAlerts } from '@/lib/people/mail/mail-queue'
import type { Transaction } from '@/lib/system/database'
import type { Endpoint, Partner, Prisma } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { diagnoseEndpoint } from '@/lib/webhooks/deliveries/diagnose-endpoint'
import { countPending } from '@/lib/webhooks/endpoints/present-endpoints'
import { tellPlatform } from '@/lib/webhooks/events/platform-outbox'
import { findRecipients, hearsAlerts } from './alert-settings'
import type { Alert, Told } from './judge-alert'
import { writeAlert } from './write-alert'

interface DueAlert {
  alert: Alert
  /** What the audience knew until now. */
  before: Told
  endpoint: Endpoint & { partner: Partner }
  missed: Missed | null
  now: Date
}

/** Who is told of an endpoint's outages. One rule says when, and each audience has its own record of what it knows. */
export interface Audience {
  name: 'partner' | 'platform'
  hearsOf: Prisma.EndpointWhereInput
  tell(tx: Transaction, due: DueAlert): Promise<void>
}

export const partnerByMail: Audience = {
  name: 'partner',
  // With nobody to tell, an alert stays due, so an address added during an outage still gets it.
  hearsOf: { partner: { OR: [{ memberships: { some: hearsAlerts } }, { alerting: { emails: { isEmpty: false } } }] } },
  async tell(tx, { alert, endpoint, missed, now }) {
    const { id, partnerId, partner } = endpoint
    const pending = (await countPending([id])).get(id)!
    const { publicUrl } = runtime().settings
    const diagnosis = await diagnoseEndpoint(tx, endpoint)
    const facts = { alert, endpoint, diagnosis, partnerName: partner.name, pending, missed, publicUrl }
    const recipients = await findRecipients(tx, partnerId)
    const mails = recipients.map(({ email, locale }) => ({ partnerId, recipient: email, ...writeAlert(locale, facts) }))
    await queueAlerts(tx, mails, now)
  },
}

export const platformByWebhook: Audience = {
  name: 'platform',
  hearsOf: { partnerId: { not: PLATFORM_ID } },
  async tell(tx, { alert: { kind, since }, before, endpoint }) {
    // It hears of an outage's beginning and its end, once each.
    if (!since || (kind !== 'recovered' && before.outageSince)) return
    const type = kind === 'recovered' ? 'partner.endpoint_recovered' : 'partner.endpoint_failing'
    const data = { endpoint_id: endpoint.id, url: endpoint.url, failing_since: formatEventTime(since) }
    await tellPlatform(tx, [{ partnerId: endpoint.partnerId, type, data }])
  },
}
