import { createTransport } from 'nodemailer'
import { runtime } from '@/lib/system/runtime'

export interface Letter {
  subject: string
  /** Never HTML, so whatever users have typed stays text. */
  text: string
}

export const mailEnabled = () => runtime().settings.mail !== null

/** Resolves once the mail server has taken the letter. */
export async function sendMail(address: string, { subject, text }: Letter) {
  const { url, from } = runtime().settings.mail!
  const transport = createTransport({
    url,
    dnsTimeout: 5000,
    connectionTimeout: 5000,
    greetingTimeout: 10_000,
    socketTimeout: 15_000,
  })
  await transport.sendMail({
    from,
    to: { name: '', address },
    subject,
    text,
    headers: { 'Auto-Submitted': 'auto-generated' },
  })
}

/** A name for a letter, in which it cannot start a line of its own. */
export const oneLine = (name: string) => name.replace(/[\s\p{Cc}]+/gu, ' ')
