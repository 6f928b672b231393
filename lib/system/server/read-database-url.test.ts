import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import pg from 'pg'
import { expect, test } from 'vitest'
import { scratchFolder } from '@/e2e/support/run-command'
import { readDatabaseUrl } from './read-database-url'

const NO_HOME = { HOME: '/nonexistent' }
const read = (url: string, environment = {}) => readDatabaseUrl(url, { ...NO_HOME, ...environment })
const modesOf = (url: string, environment = {}) =>
  read(url, environment).hosts[0]!.urls.map((one) => new URL(one).searchParams.get('sslmode'))

test.each([
  ['postgres://u@a.test:6432,b.test,[::1]:7/d', ['a.test:6432', 'b.test:5432', '[::1]:7']],
  ['postgresql:///d?host=a.test,b.test&port=6432', ['a.test:6432', 'b.test:6432']],
  ['postgresql://u:p@/d?host=/cloudsql/project:region:db', ['/cloudsql/project:region:db:5432']],
  ['postgresql://%2Fvar%2Frun%2Fpostgresql:5433/d', ['/var/run/postgresql:5433']],
  ['postgresql://u:p@a.test/d?user=me@corp&sslrootcert=/home/me@corp/ca.pem', ['a.test:5432']],
  ['postgresql://u@a.test/d?host=/run/postgresql', ['/run/postgresql:5432']],
])('%s names its hosts', (url, names) => {
  expect(read(url).hosts.map(({ name }) => name)).toEqual(names)
})

test.each([
  ['p%40ss%2F%25', 'p@ss/%'],
  ['a:b#c?d+e&f', 'a:b#c?d+e&f'],
  ['p@ss', 'p@ss'],
  ['100%', '100%'],
  ['пароль 1', 'пароль 1'],
])('the password %s reaches the driver, with the other parts', (written, password) => {
  const [url] = read(`postgresql://app.ref:${written}@a.test:6543/школа?application_name=hooks`).hosts[0]!.urls
  const client = new pg.Client(url)
  expect(client).toMatchObject({ user: 'app.ref', host: 'a.test', port: 6543, database: 'школа' })
  expect(client.password).toBe(password)
  expect(client.connectionParameters.application_name).toBe('hooks')
})

test.each([
  ['postgresql://u:sec/ret@a.test/d', 'write / as %2F'],
  ['postgresql://u:12/secret@a.test/d', 'write / as %2F'],
  ['postgresql://u:p@secret?x@a.test/d', '@ as %40'],
  ['postgresql://u:p@secret?x=y@a.test/d?sslmode=require', '@ as %40'],
  ['postgresql://u:p@secret/x?y@a.test/d', '@ as %40'],
  ['postgresql://a.test:99999/d', 'up to 65535'],
  ['postgresql:///d?host=a,b,c&port=1,2', '2 ports for 3 hosts'],
  ['postgresql://a.test/d?sslmode=required', 'must be one of'],
  ['postgresql://a.test/d?ssl=require', 'Write sslmode'],
  ['postgresql://a.test/d # production', "in its database's name"],
  ['postgresql://a.test/d%3F1?sslmode=verify-full', "in its database's name"],
  ['postgresql://a.test/d?target_session_attrs=master', 'must be one of'],
  ['postgresql://a.test/d?sslmode=require&sslrootcert=system', 'needs sslmode=verify-full'],
])('%s is refused', (url, cause) => {
  expect(() => read(url)).toThrow(cause)
  expect(() => read(url)).not.toThrow(/sec/)
})

// Each of these checked the certificate and its name in 0.1.0.
test.each([
  ['?sslmode=verify-full', {}],
  ['?sslmode=verify-ca', {}],
  ['?sslmode=verify-ca&sslrootcert=ca.pem', {}],
  ['?sslmode=require', {}],
  ['?sslmode=require&sslrootcert=ca.pem', {}],
  ['?sslmode=prefer', {}],
  ['?sslmode=allow', {}],
  ['?ssl=true', {}],
  ['?sslrootcert=ca.pem', {}],
  ['?sslcert=me.pem&sslkey=me.key', {}],
  ['?sslnegotiation=direct', {}],
  ['', { PGSSLMODE: 'require' }],
])('%s %o still checks both, or says what to set', (query, environment) => {
  const url = `postgresql://a.test/d${query}`
  const stillChecks = modesOf(url, environment).join() === 'verify-full'
  expect(read(url, environment).warnings).toEqual(stillChecks ? [] : [expect.stringContaining('sslmode=verify-full')])
})

test('a message names the setting that gave the value', () => {
  const url = 'postgresql://a.test/d'
  expect(read(url, { PGSSLMODE: 'require' }).warnings[0]).toContain('require in PGSSLMODE')
  expect(read(`${url}?sslmode=prefer`, { PGSSLMODE: 'require' }).warnings[0]).toContain('prefer in DATABASE_URL')
  expect(() => read(url, { PGSSLMODE: 'required' })).toThrow(/^PGSSLMODE/)
  expect(() => read(`${url}?sslmode=require`, { PGSSLROOTCERT: 'system' })).toThrow(/^PGSSLROOTCERT/)
})

test('a URL that chose less, or a socket, gets no warning, and a parameter with no effect does', () => {
  for (const query of [
    '',
    'sslmode=require&uselibpqcompat=true',
    'sslmode=no-verify',
    'sslmode=require&host=/run',
    'gssencmode=disable',
  ]) {
    expect(read(`postgresql://a.test/d?${query}`).warnings).toEqual([])
  }
  for (const name of ['sslcrl', 'sslMode', 'ssl-mode', 'amp;sslmode', 'requiressl', 'sslaccept', 'gssencmode']) {
    expect(read(`postgresql://a.test/d?${name}=require`).warnings).toEqual([expect.stringContaining(name)])
  }
})

test('~/.postgresql/root.crt, where Yandex says to put its authority, is the default sslrootcert', () => {
  const HOME = scratchFolder()
  mkdirSync(join(HOME, '.postgresql'))
  writeFileSync(join(HOME, '.postgresql/root.crt'), 'authority')
  const [url] = read('postgresql://a.test/d?sslmode=verify-full', { HOME }).hosts[0]!.urls
  expect(new pg.Client(url).ssl).toEqual({ ca: 'authority' })
  expect(modesOf('postgresql://a.test/d?sslmode=require', { HOME })).toEqual(['verify-ca'])
})
