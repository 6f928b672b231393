/** By the error's code, or for the driver's own errors, which have none, by its message. */
const FIXES: [RegExp, string][] = [
  [/^(ENOTFOUND|EAI_AGAIN) /, "Check the host's name, and this machine's DNS"],
  [/^ECONNREFUSED /, 'Check the host and port, and that PostgreSQL is running'],
  [/^ENOENT connect/, "Check that PostgreSQL is running, and that host is its socket's folder"],
  [/^(ENOENT|EACCES|EISDIR) /, 'Check that the files in the URL exist, and that this user may read them'],
  [
    /^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH) |timeout/,
    "Let this machine through the server's firewall or list of allowed addresses",
  ],
  [/^28P01 |password must be a string/, 'Check the user and password. In a password, write % as %25'],
  [/^28000 .*pg_hba/, "Allow this machine and user in pg_hba.conf or the provider's settings, and check sslmode"],
  [/^28000 /, 'Check the user, and its certificate if the server asks for one'],
  [/^3D000 /, 'Create it with CREATE DATABASE, or correct its name'],
  [/^42501 /, 'Have its owner GRANT CONNECT ON DATABASE to this user'],
  [/^53300 /, 'Raise max_connections, or use a pooler: each instance opens up to 10'],
  [/^57P03 /, 'Wait until the server is up'],
  [/does not support SSL/, 'Turn TLS on at the server, or on a private network set sslmode=disable'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID /, 'Use a host name that the certificate has, or sslmode=verify-ca with sslrootcert'],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID) /, "Renew the server's certificate, or correct this machine's clock"],
  [/^(\w*SELF_SIGNED|UNABLE_TO_|CERT_)/, "Download your provider's CA certificate, and give its file as sslrootcert"],
  [/channel binding/, 'It needs TLS and a SCRAM password. Otherwise take out channel_binding=require'],
]

/** Why a connection to a PostgreSQL server failed, and what to do about it. */
export function explainConnectionFailure(error: unknown) {
  // A name with several addresses fails with a list, and no message of its own.
  const { code, message } = (error instanceof AggregateError ? error.errors[0] : error) as NodeJS.ErrnoException
  const fix = FIXES.find(([sign]) => sign.test(`${code} ${message}`))?.[1]
  return `${message.trim().replace(/[.:]$/, '')}.${fix ? ` ${fix}.` : ''}`
}
