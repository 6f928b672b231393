import { createMailTransport } from '@/lib/people/mail/send-mail'
import type { GivenSettings } from '@/lib/system/settings'
import { failed, ok, reasonOf, skipped } from './finding'

/** By Nodemailer's code and message. */
const FIXES: [RegExp, string][] = [
  [
    /^E(NO)?AUTH /,
    'Check the user and password in SMTP_URL. In them, write @ as %40, / as %2F, # as %23 and % as %25.',
  ],
  [/certificate/i, "Use the name in the server's certificate, or put its authority in NODE_EXTRA_CA_CERTS."],
  [/^ETLS |wrong version number|Greeting never/, 'Use smtps:// with port 465, or smtp:// with port 587 and STARTTLS.'],
  [/^/, 'Check the host and port in SMTP_URL, and that no firewall blocks that port, as many hosting providers do.'],
]

/** Connects and signs in as for a letter, and sends none. */
export async function checkMail({ mail }: GivenSettings) {
  if (!mail) return [skipped('SMTP_URL is not set, so no alerts, invitations or reset links are mailed.')]
  const { host, username } = new URL(mail.url)
  try {
    await createMailTransport(mail.url).verify()
    return [ok(`${host} answers${username && ', and takes the password'}.`)]
  } catch (error) {
    const reason = reasonOf(error)
      .replace(/\s+/g, ' ')
      .replace(/[. ]+$/, '')
    const [, fix] = FIXES.find(([sign]) => sign.test(`${(error as NodeJS.ErrnoException).code} ${reason}`))!
    return [failed(`${host} cannot be used: ${reason}.`, fix)]
  }
}
