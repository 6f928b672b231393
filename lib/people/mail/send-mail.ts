import { createTransport } from 'nodemailer'
import { runtime } from '@/lib/system/runtime'
import { isOnThisHost } from '@/lib/system/is-on-this-host'

export interface Letter {
  subject: string
  /** Never HTML, so whatever users have typed stays text. */
  text: string
}

export const mailEnabled = () => runtime().settings.mail !== null

export function createMailTransport(url: string) {
  const server = new URL(url)
  return createTransport({
    url,
    // Otherwise a server that offers no STARTTLS, or anyone on the way who hides the offer, gets the password in clear.
    requireTLS: Boolean(server.username || server.password) && !isOnThisHost(server),
    dnsTimeout: 5000,
    connectionTimeout: 5000,
    greetingTimeout: 10_000,
    socketTimeout: 15_000,
  })
}

/** Resolves once the mail server has taken the letter. */
export async function sendMail(address: string, { subject, text }: Letter) {
  const { url, from } = runtime().settings.mail!
  await createMailTransport(url).sendMail({
    from,
    to: { name: '', address },
    subject,
    text,
    headers: { 'Auto-Submitted': 'auto-generated' },
  })
}

/** Whether the server has refused this letter with a 5xx. A refusal of our sign-in is the operator's to mend. */
export function isRefusedForGood(error: unknown) {
  const { code, responseCode = 0 } = error as { code?: string; responseCode?: number }
  const SIGN_IN_FIRST = 530
  return (code === 'EENVELOPE' || code === 'EMESSAGE') && responseCode >= 500 && responseCode !== SIGN_IN_FIRST
}

/** A letter cannot know its reader's zone. */
export const inUtc = (moment: Date | string) => `${new Date(moment).toISOString().slice(0, 16).replace('T', ' ')} UTC`

/** A name for a letter, in which it cannot start a line of its own. */
export const oneLine = (name: string) => name.replace(/[\s\p{Cc}]+/gu, ' ')
