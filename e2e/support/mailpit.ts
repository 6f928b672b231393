import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { testAuthority } from './certificates'
import { needs } from './needs'
import { type Program, startProgram } from './programs'
import { temporaryFolder } from './service'
import { freePort, waitFor } from './wait'

export interface Mail {
  Subject: string
  Text: string
  HTML: string
  /** Who signed in to send it. */
  Username: string
  To: { Address: string }[]
}

export const SMTP_USER = 'webhooks@studio.test'
const SMTP_PASSWORD = 'p@ss/w#rd%'

/** Makes the server take mail only after STARTTLS and a password. */
async function secureOptions(folder: string) {
  const { cert, key } = await testAuthority()
  const files = { 'tls-cert': cert, 'tls-key': key, 'auth-file': `${SMTP_USER}:${SMTP_PASSWORD}` }
  const options = Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content)
    return `--smtp-${name}=${join(folder, name)}`
  })
  return [...options, '--smtp-require-starttls']
}

/** A real SMTP server on loopback. It refuses every address that starts with "re", as "refused@…" does. */
export async function startMailpit({ secure = false } = {}) {
  const mailpit = needs('mailpit')
  const folder = temporaryFolder()
  const smtp = `127.0.0.1:${await freePort()}`
  const web = `127.0.0.1:${await freePort()}`
  const command = [
    mailpit,
    ...['--smtp', smtp, '--listen', web, '--database', join(folder, 'mail.db')],
    ...['--disable-version-check', '--smtp-disable-rdns', '--smtp-allowed-recipients', '^([^r]|r[^e])'],
    ...(secure ? await secureOptions(folder) : []),
  ]
  const credentials = secure ? `${encodeURIComponent(SMTP_USER)}:${encodeURIComponent(SMTP_PASSWORD)}@` : ''
  const read = async (path: string) => (await fetch(`http://${web}/api/v1/${path}`)).json()
  let program: Program

  async function start() {
    program = startProgram(command)
    await waitFor('Mailpit', () => program.output.includes('[smtpd] starting') && read('messages'))
  }

  /** Oldest first. */
  async function mailTo(address: string): Promise<Mail[]> {
    const { messages } = (await read('messages?limit=500')) as { messages: (Mail & { ID: string })[] }
    const found = messages.filter(({ To }) => To.some(({ Address }) => Address === address))
    return Promise.all(found.reverse().map(({ ID }) => read(`message/${ID}`)))
  }

  await start()
  return {
    env: { SMTP_URL: `smtp://${credentials}${smtp}`, MAIL_FROM: 'Whiteboard Studio <webhooks@studio.test>' },
    mailTo,
    subjectsTo: async (address: string) => (await mailTo(address)).map(({ Subject }) => Subject),
    /** Waits for the address's mail of this number, from 1. */
    waitForMail: (address: string, number = 1) =>
      waitFor(`mail ${number} to ${address}`, async () => (await mailTo(address))[number - 1]),
    start,
    stop: () => program.stop(),
    async remove() {
      await program.stop()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

export type Mailpit = Awaited<ReturnType<typeof startMailpit>>

export const linkIn = ({ Text }: Mail) => /https?:\/\/\S+#\w+/.exec(Text)![0]
