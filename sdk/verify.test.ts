import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runProgram } from '@/e2e/support/programs'
import { signatureHeader } from '@/lib/webhooks/signing/sign-body'
import { explainRefusal, parseWebhook, signWebhook } from './node/src'
import shared from './vectors.json'

// The vectors' signatures were made with `openssl dgst -sha256 -hmac`, which shares no code with any of the three.
const { secret, now } = shared
const requests = shared.vectors.map((vector) => ({ secret, now, ...vector }))
const expected = requests.map(({ name, body, refusal }) => ({
  name,
  refusal,
  event: refusal ? null : JSON.parse(body),
}))
const valid = requests[0]!

const input = JSON.stringify(requests)
const env = { PYTHONPATH: join(import.meta.dirname, 'python') }

/** Both print any warning into their output, which then is not the JSON that a test expects. */
async function python(code: string): Promise<unknown> {
  const start = 'import json, sys\nfrom whiteboard_partner import *\nrequests = json.loads(sys.stdin.buffer.read())\n'
  return JSON.parse(await runProgram(['python3', '-B', '-W', 'error', '-c', start + code], { env, input }))
}

async function php(code: string): Promise<unknown> {
  const start = `require 'php/whiteboard.php'; $requests = json_decode(stream_get_contents(STDIN), true);`
  const command = ['php', '-n', '-d', 'error_reporting=-1', '-r', start + code]
  return JSON.parse(await runProgram(command, { cwd: import.meta.dirname, input }))
}

describe('Node', () => {
  test.each<[string, (body: string) => string | Uint8Array | ArrayBuffer]>([
    ['text', (body) => body],
    ['a Buffer', (body) => Buffer.from(body)],
    ['an ArrayBuffer', (body) => new TextEncoder().encode(body).buffer],
  ])('passes the vectors with the body as %s', (_form, convert) => {
    const results = requests.map(({ name, body, ...rest }) => {
      const request = { ...rest, body: convert(body) }
      return { name, event: parseWebhook(request), refusal: explainRefusal(request)?.reason ?? null }
    })
    expect(results).toEqual(expected)
  })

  test('takes the header as a list, or absent', () => {
    expect(parseWebhook({ ...valid, header: [valid.header!] })).not.toBeNull()
    expect(parseWebhook({ ...valid, header: undefined })).toBeNull()
  })

  test.each([undefined, null, {}])('refuses the body %j, which Express leaves for another content type', (body) => {
    expect(explainRefusal({ ...valid, body: body as undefined })?.reason).toBe('missing_body')
  })

  test('refuses signed bytes that are not UTF-8', () => {
    const body = Buffer.from(valid.body.replace('Hello', 'ÿ'), 'latin1')
    expect(explainRefusal({ secret, header: signWebhook({ secret, body }), body })?.reason).toBe('malformed_body')
  })

  test("names the fix for a programmer's mistake", () => {
    expect(() => parseWebhook({ ...valid, body: JSON.parse(valid.body) })).toThrow('express.raw')
    for (const none of [undefined, '', ' \n']) {
      expect(() => parseWebhook({ ...valid, secret: none })).toThrow('WB_WEBHOOK_SECRET')
    }
  })

  test('signs as the service does', () => {
    expect(signWebhook({ secret, body: 'ёж', now })).toBe(signatureHeader([secret], 'ёж', now * 1000))
  })
})

describe('Python', () => {
  test.each(['r["body"]', 'r["body"].encode()'])('passes the vectors with the body as %s', async (body) => {
    const results = await python(`
def judge(r):
    request = (r["secret"], r["header"], ${body})
    refusal = explain_refusal(*request, now=r["now"])
    return {"name": r["name"], "event": parse_webhook(*request, now=r["now"]), "refusal": refusal and refusal.reason}
print(json.dumps([judge(r) for r in requests]))`)
    expect(results).toEqual(expected)
  })

  test("names the fix for a programmer's mistake, and refuses an absent body", async () => {
    const results = await python(`
def attempt(secret, body):
    try:
        return parse_webhook(secret, requests[0]["header"], body)
    except (TypeError, ValueError) as error:
        return str(error)
print(json.dumps([attempt(None, b"x"), attempt(" ", b"x"), attempt("s", {"id": 1}), attempt("s", None), attempt("s", {})]))`)
    const noSecret = expect.stringContaining('WB_WEBHOOK_SECRET')
    expect(results).toEqual([noSecret, noSecret, expect.stringContaining('request.body'), null, null])
  })

  test('signs as the service does', async () => {
    const header = await python(`print(json.dumps(sign_webhook("${secret}", requests[1]["body"], now=${now})))`)
    expect(header).toBe(signatureHeader([secret], requests[1]!.body, now * 1000))
  })
})

describe('PHP', () => {
  test('passes the vectors', async () => {
    const results = await php(`echo json_encode(array_map(fn ($r) => [
      'name' => $r['name'], 'event' => whiteboard_parse_webhook($r['secret'], $r['header'], $r['body'], $r['now']),
    ], $requests));`)
    expect(results).toEqual(expected.map(({ name, event }) => ({ name, event })))
  })

  test('says that a genuine id past its integers needs 64 bits, and takes a forged one for a forgery', async () => {
    const results = await php(`
      $body = sprintf('{"id":%.0f,"type":"webhook.test","created_at":"","data":{}}', PHP_INT_MAX * 2);
      echo json_encode(array_map(function ($secret) use ($body) {
        try { return whiteboard_parse_webhook('s', 't=1,v1=' . hash_hmac('sha256', "1.$body", $secret), $body, 1); }
        catch (OverflowException $error) { return $error->getMessage(); }
      }, ['s', 'forged']));`)
    expect(results).toEqual([expect.stringContaining('64-bit'), null])
  })

  test("names the fix for a programmer's mistake, and refuses an absent body", async () => {
    const results = await php(`echo json_encode(array_map(function ($case) use ($requests) {
      try { return whiteboard_parse_webhook($case[0], $requests[0]['header'], $case[1]); }
      catch (InvalidArgumentException $error) { return $error->getMessage(); }
    }, [[false, 'x'], [' ', 'x'], ['s', ['id' => 1]], ['s', null], ['s', []]]));`)
    const noSecret = expect.stringContaining('WB_WEBHOOK_SECRET')
    expect(results).toEqual([noSecret, noSecret, expect.stringContaining('php://input'), null, null])
  })
})
