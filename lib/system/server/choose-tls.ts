import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Environment } from '../settings'
import { StartupError } from '../startup-error'

type Mode = 'disable' | 'allow' | 'prefer' | 'require' | 'verify-ca' | 'verify-full' | 'no-verify'

interface Given {
  mode?: Mode
  /** The setting that gave it, for messages. */
  modeSource: string
  /** The driver's own `ssl=true`. */
  ssl?: string
  rootCert?: string
  rootCertSource: string
  /** The URL names a certificate, or otherwise takes TLS for granted. */
  hasTlsOptions: boolean
  environment: Environment
}

interface Tls {
  /** Parameters for the driver, to be tried in this order. */
  attempts: { sslmode: Mode; sslrootcert?: string }[]
  warning?: string
}

const PLAIN = { sslmode: 'disable' } as const
const UNCHECKED = { sslmode: 'require' } as const

const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem']

const weaker = (mode: Mode, source: string, part: string) =>
  `With sslmode=${mode} in ${source}, ${part} is not checked. To check it, set sslmode=verify-full. ` +
  'If you mean to go without, add uselibpqcompat=true to the URL.'

function impliedMode({ ssl, hasTlsOptions }: Given): Mode | undefined {
  if (ssl === 'no-verify') return ssl
  if (hasTlsOptions || ssl === 'true' || ssl === '1') return 'verify-full'
  return ssl ? 'disable' : undefined
}

/** Node has authorities of its own, NODE_EXTRA_CA_CERTS among them, and does not read the system's. */
function trustSystem(mode: Mode, { rootCertSource, environment }: Given): Tls {
  if (mode !== 'verify-full') {
    throw new StartupError(`${rootCertSource} has sslrootcert=system, which needs sslmode=verify-full, not ${mode}.`)
  }
  const bundle = environment.SSL_CERT_FILE || SYSTEM_BUNDLES.find((file) => existsSync(file))
  return { attempts: [{ sslmode: mode }, ...(bundle ? [{ sslmode: mode, sslrootcert: bundle }] : [])] }
}

/** libpq's meaning of `sslmode`, except that a URL which names an authority never goes on without it. */
export function chooseTls(given: Given): Tls {
  const mode = given.mode ?? impliedMode(given)
  if (mode === 'disable') return { attempts: [PLAIN] }
  if (mode === 'no-verify') return { attempts: [UNCHECKED] }
  if (given.rootCert === 'system') return trustSystem(mode ?? 'verify-full', given)
  if (!mode) return { attempts: [UNCHECKED, PLAIN] }

  const warning = weaker(mode, given.modeSource, "the server's certificate")
  if (mode === 'allow' && !given.rootCert) return { attempts: [PLAIN, UNCHECKED], warning }
  if (mode === 'prefer' && !given.rootCert) return { attempts: [UNCHECKED, PLAIN], warning }

  const usualFile = join(given.environment.HOME ?? homedir(), '.postgresql/root.crt')
  const sslrootcert = given.rootCert ?? (existsSync(usualFile) ? usualFile : undefined)
  if (mode === 'require' && !sslrootcert) return { attempts: [UNCHECKED], warning }
  // Anyone can get a certificate from a public authority, so under those the name is always checked.
  if (mode === 'verify-full' || !sslrootcert) return { attempts: [{ sslmode: 'verify-full', sslrootcert }] }
  return {
    attempts: [{ sslmode: 'verify-ca', sslrootcert }],
    warning: weaker(mode, given.modeSource, "the name in the server's certificate"),
  }
}
