const MINUTE = 60_000
const HOUR = 60 * MINUTE

export const FAILING_AFTER_MS = 15 * MINUTE
/** Undelivered events older than this are no longer news, as when mail is first turned on. */
export const NEWS_MS = 24 * HOUR
const QUIET_MS = 6 * HOUR
const MOST_DOUBLINGS = 4

export interface Health {
  failingSince: Date | null
  lastUndeliveredAt: Date | null
  lastDeliveredAt: Date | null
}

export interface Told {
  /** The start of the outage that the partner knows of, until it is told of the recovery. */
  outageSince: Date | null
  failingToldAt: Date | null
  undeliveredToldAt: Date | null
  /** The newest undelivered event that some mail has covered. */
  undeliveredSeenAt: Date | null
  recoveredAt: Date | null
  /** Outages in a row, each begun within six hours of the recovery before it. */
  relapses: number
}

export const nothingTold: Told = {
  outageSince: null,
  failingToldAt: null,
  undeliveredToldAt: null,
  undeliveredSeenAt: null,
  recoveredAt: null,
  relapses: 0,
}

export interface Alert {
  kind: 'failing' | 'undelivered' | 'recovered'
  /** When the outage began, if there is one. */
  since: Date | null
  told: Told
}

const time = (moment: Date | null) => moment?.getTime() ?? -Infinity

function relapsesOf(told: Told, failingSince: Date | null) {
  if (told.outageSince || !failingSince) return told.relapses
  return time(failingSince) - time(told.recoveredAt) < QUIET_MS ? told.relapses + 1 : 0
}

/**
 * The one mail that is due about an endpoint now, if any. Each kind goes once in an outage. Against flapping, each
 * relapse must last twice as long as the one before to be told, and undelivered events are told once in six hours.
 */
export function judgeAlert(health: Health, told: Told, now: Date): Alert | null {
  const { failingSince, lastUndeliveredAt, lastDeliveredAt } = health
  const toldInThisOutage = (moment: Date | null) => told.outageSince !== null && time(moment) >= time(told.outageSince)
  const since = told.outageSince ?? failingSince
  const relapses = relapsesOf(told, failingSince)
  const opened = { ...told, outageSince: since, relapses }

  if (told.outageSince && !failingSince && time(lastDeliveredAt) >= time(told.outageSince)) {
    // This mail counts the undelivered events itself.
    const closed = { outageSince: null, failingToldAt: null, recoveredAt: now, undeliveredSeenAt: lastUndeliveredAt }
    return { kind: 'recovered', since, told: { ...told, ...closed } }
  }

  const patience = FAILING_AFTER_MS * 2 ** Math.min(relapses, MOST_DOUBLINGS)
  if (failingSince && time(now) - time(failingSince) >= patience && !toldInThisOutage(told.failingToldAt)) {
    return { kind: 'failing', since, told: { ...opened, failingToldAt: now } }
  }

  const isNews = time(lastUndeliveredAt) > Math.max(time(told.undeliveredSeenAt), time(now) - NEWS_MS)
  if (isNews && !toldInThisOutage(told.undeliveredToldAt) && time(now) - time(told.undeliveredToldAt) >= QUIET_MS) {
    return {
      kind: 'undelivered',
      since,
      told: { ...opened, undeliveredToldAt: now, undeliveredSeenAt: lastUndeliveredAt },
    }
  }
  return null
}
