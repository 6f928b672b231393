import { createHash } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { runChecks } from '@/lib/webhooks/checks/run-checks'
import { requestHeaders, withOwnHeaders } from '@/lib/webhooks/deliveries/request-headers'
import { createEgress } from '@/lib/webhooks/egress/create-egress'
import { evidenceOf } from '@/lib/webhooks/egress/outcome'
import { credentialHeaders } from '@/lib/webhooks/endpoints/credentials'
import { valuesToConceal } from '@/lib/webhooks/endpoints/values-to-conceal'
import { readUrl } from '@/lib/webhooks/endpoints/vet-address'
import { post } from '@/sdk/node/src/cli/post'
import { diagnose } from '@/sdk/node/src/diagnosis/diagnose'
import { signedRequest } from '@/sdk/node/src/signature'
import { testAuthority } from '../support/certificates'
import { needs } from '../support/needs'
import { root } from '../support/service'
import { freePort } from '../support/wait'
import { coreRules, startApache, startDjango, startNginx } from '../support/web-servers'

const SECRET = 'whsec_realServers'
const users = `webhook:{SHA}${createHash('sha1').update('pa55word').digest('base64')}\n`
const { caPem } = await testAuthority()
const egress = createEgress({ allowedCidrs: ['127.0.0.1/32'], ca: caPem, resolve: async () => ['127.0.0.1'] })

const DJANGO = `
import sys
sys.dont_write_bytecode = True
sys.path.append("${root}/sdk/python")
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from whiteboard_partner import parse_webhook

DEBUG = False
SECRET_KEY = "for tests"
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]
ROOT_URLCONF = __name__
MIDDLEWARE = ["django.middleware.common.CommonMiddleware", "django.middleware.csrf.CsrfViewMiddleware"]

def hook(request):
    event = parse_webhook("${SECRET}", request.headers.get("X-Whiteboard-Signature"), request.body)
    return HttpResponse(status=204) if event else HttpResponse("Bad signature", status=400)

def forbid(request):
    from django.core.exceptions import PermissionDenied
    raise PermissionDenied

urlpatterns = [
    path("hook/", csrf_exempt(hook)),
    path("guarded", hook),
    path("forbidden", csrf_exempt(forbid)),
    path("broken", csrf_exempt(lambda request: 1 / 0)),
]`

const started: { stop(): Promise<void> }[] = []
const origins = { nginx: '', apache: '', django: '' }

beforeAll(async () => {
  const modSecurity = needs('nginx-modsecurity')
  needs('apache2-modsecurity')
  const keep = <Server extends { stop(): Promise<void> }>(server: Server) => (started.push(server), server)
  const django = keep(await startDjango(DJANGO))
  origins.django = `http://127.0.0.1:${django.port}`
  const [handler, nobody] = [`${origins.django}/hook/`, `http://127.0.0.1:${await freePort()}/`]
  const files = { users, 'rules.conf': coreRules() }

  const nginx = keep(
    await startNginx({
      module: modSecurity,
      http: 'limit_req_zone $uri zone=slow:1m rate=1r/m;',
      server: `
        location /django/ { proxy_pass ${origins.django}/; proxy_set_header Host $http_host; }
        location = /hook { proxy_pass ${origins.django}; }
        location /hook/ { proxy_pass ${handler}; }
        location /other-host { proxy_pass ${handler}; proxy_set_header Host school.test; }
        location /webhook/ { auth_basic school; auth_basic_user_file users; proxy_pass ${handler}; }
        location /to-http { return 301 http://$http_host$request_uri; }
        location /cookie { add_header Set-Cookie seen=hidden; return 302 $request_uri; }
        location /denied { deny all; }
        location /down { proxy_pass ${nobody}; }
        location /gzip { gzip on; proxy_pass ${origins.django}/guarded; }
        location /limited { limit_req zone=slow; proxy_pass ${handler}; }
        location /polite { limit_req zone=slow; limit_req_status 429; proxy_pass ${handler}; }
        location /firewall { modsecurity on; modsecurity_rules_file rules.conf; proxy_pass ${handler}; }`,
      files,
    }),
  )
  const apache = keep(
    await startApache(
      [
        'alias',
        'auth_basic',
        'authn_core',
        'authn_file',
        'authz_user',
        'filter',
        'deflate',
        'headers',
        'proxy',
        'proxy_http',
        'unique_id',
        'security2',
      ],
      `
        Include rules.conf
        RedirectMatch 301 ^/webhook$ /webhook/
        Redirect 301 /to-http http://localhost/to-http
        Redirect 302 /cookie /cookie
        Header always set Set-Cookie seen=hidden "expr=%{REQUEST_URI} == '/cookie'"
        ProxyPass /webhook/ ${handler}
        ProxyPass /firewall ${handler}
        ProxyPass /down ${nobody}
        ProxyPass /gzip ${origins.django}/guarded
        <Location /webhook/>
          AuthType Basic
          AuthName school
          AuthUserFile users
          Require valid-user
        </Location>
        <Location /denied>
          Require all denied
        </Location>
        <Location /gzip>
          RequestHeader set Accept-Encoding gzip
          SetOutputFilter DEFLATE
        </Location>`,
      files,
    ),
  )
  origins.nginx = `https://localhost:${nginx.port}`
  origins.apache = `https://localhost:${apache.port}`
})
afterAll(async () => {
  egress.close()
  await Promise.all(started.map((server) => server.stop()))
})

function targetOf(typedUrl: string) {
  const address = { ...readUrl(typedUrl), headers: {} }
  return { url: address.url, headers: credentialHeaders(address), conceal: valuesToConceal(address), secrets: [SECRET] }
}

const joined = (name: string) => ({
  id: 7,
  type: 'participant.joined',
  created_at: '2027-01-01T00:00:00+00:00',
  data: { name },
})

async function attempt(typedUrl: string, { name = 'Маша', secret = SECRET, extra = {} } = {}) {
  const { url, headers: own, conceal } = targetOf(typedUrl)
  const event = joined(name)
  const signed = signedRequest(secret, event)
  const headers = withOwnHeaders(requestHeaders(event, signed.headers['X-Whiteboard-Signature']), { ...own, ...extra })
  const outcome = await egress.post({
    url,
    headers,
    body: Buffer.from(signed.body),
    deadline: Date.now() + 60_000,
    conceal,
  })
  const evidence = evidenceOf(url, outcome)
  return { ...evidence, diagnosis: diagnose(evidence) }
}

const delivered = { status_code: 204, diagnosis: null }
const diagnosed = (status_code: number, cause: string, url: string | null = null) => ({
  status_code,
  diagnosis: { cause, url },
})

describe.each(['nginx', 'apache'] as const)('behind %s', (server) => {
  const at = (path: string, credentials = '') => origins[server].replace('://', `://${credentials}`) + path

  test('a missing or wrong password is named, and the advised URL delivers', async () => {
    expect(await attempt(at('/webhook/'))).toMatchObject(diagnosed(401, 'passwordWall'))
    expect(await attempt(at('/webhook/', 'webhook:wrong@'))).toMatchObject(diagnosed(401, 'passwordWall'))
    expect(await attempt(at('/webhook', 'webhook:pa55word@'))).toMatchObject(
      diagnosed(301, 'trailingSlash', at('/webhook/')),
    )
    expect(await attempt(at('/webhook/', 'webhook:pa55word@'))).toMatchObject(delivered)
  })

  test.each([
    ['/to-http', 301, 'insecureRedirect'],
    ['/cookie', 302, 'cookieRedirect'],
    ['/denied', 403, 'webServerRule'],
    ['/down', server === 'nginx' ? 502 : 503, 'appDown'],
  ])('%s gets %i: %s, in a check too', async (path, status, cause) => {
    const seen = await attempt(at(path))
    expect(seen).toMatchObject(diagnosed(status, cause))
    expect(JSON.stringify(seen)).not.toContain('hidden')
    const { results } = await runChecks(egress, targetOf(at(path)), 60_000)
    expect(results.find(({ passed }) => !passed)?.diagnosis).toEqual(seen.diagnosis)
  })

  test('a page in gzip is read', async () => {
    // nginx compresses only if asked, as a CDN in front of it would.
    const extra = server === 'nginx' ? { 'Accept-Encoding': 'gzip' } : {}
    expect(await attempt(at('/gzip'), { extra })).toMatchObject({
      ...diagnosed(403, 'djangoCsrf'),
      response_headers: { 'content-encoding': 'gzip' },
    })
  })

  test("ModSecurity's core rules pass our requests, and a name that they stop is not blamed on the signature", async () => {
    expect(await attempt(at('/firewall'))).toMatchObject(delivered)
    const { results } = await runChecks(egress, targetOf(at('/firewall')), 60_000)
    expect(results.filter(({ name, passed }) => !passed && name !== 'speed')).toEqual([])
    expect(await attempt(at('/firewall'), { name: '<script>Маша</script>' })).toMatchObject(
      diagnosed(403, 'webServerRule'),
    )
  })
})

test.each([
  ['/limited', 503, 'nginxLimit'],
  ['/polite', 429, 'rateLimited'],
])("nginx's limit_req at %s gets %i: %s, and a check blames nothing else", async (path, status, cause) => {
  const { results } = await runChecks(egress, targetOf(origins.nginx + path), 60_000)
  const failures = results.filter(({ name, passed }) => !passed && name !== 'speed')
  expect(failures.map(({ diagnosis }) => diagnosis?.cause)).toEqual(Array(5).fill(cause))
  expect(await attempt(origins.nginx + path)).toMatchObject(diagnosed(status, cause))
})

describe('Django with DEBUG off', () => {
  test.each([
    ['/guarded', 403, 'djangoCsrf'],
    ['/forbidden', 403, 'unexplained'],
    ['/broken', 500, 'serverError'],
    ['/nowhere', 404, 'notFound'],
  ])('%s gets %i: %s, from the command too', async (path, status, cause) => {
    const seen = await attempt(`${origins.nginx}/django${path}`)
    expect(seen).toMatchObject(diagnosed(status, cause))
    expect(diagnose(await post(new URL(origins.django + path), signedRequest(SECRET, joined('Маша'))))).toEqual(
      seen.diagnosis,
    )
  })

  test('APPEND_SLASH, ALLOWED_HOSTS and a wrong secret are told apart', async () => {
    const url = `${origins.nginx}/hook/`
    expect(await attempt(`${origins.nginx}/hook`)).toMatchObject(diagnosed(301, 'trailingSlash', url))
    expect(await attempt(url)).toMatchObject(delivered)
    expect(await attempt(url, { secret: 'whsec_other' })).toMatchObject(diagnosed(400, 'signature'))
    expect(await attempt(`${origins.nginx}/other-host`)).toMatchObject(diagnosed(400, 'allowedHosts'))
  })
})
