import type { DeliveryDetail } from '@/lib/contract/deliveries'

const WRITTEN_AFRESH = ['host', 'content-length', 'x-whiteboard-signature']

// A terminal acts on these even inside quotes: a pasted DEL would rub out the quote before it.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu

const octal = (text: string) => Array.from(new TextEncoder().encode(text), (byte) => `\\${byte.toString(8)}`).join('')

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''").replace(UNPRINTABLE, (run) => `'"$(printf '${octal(run)}')"'`)}'`
}

/** A POSIX shell command that sends this request again. It signs it afresh, since an old signature would be refused. */
export function curlCommand({ url, headers, body }: DeliveryDetail['request']): string {
  const curl = [
    `curl --include --globoff --path-as-is ${quote(url)}`,
    ...Object.entries(headers)
      .filter(([name]) => !WRITTEN_AFRESH.includes(name.toLowerCase()))
      .map(([name, value]) => `--header ${quote(`${name}: ${value}`)}`),
    '--header "X-Whiteboard-Signature: t=$t,v1=${v1##* }"',
    '--data-raw "$body"',
  ]
  const lines = [
    ': "${WB_WEBHOOK_SECRET:?}"',
    `secret=$(printf %s "$WB_WEBHOOK_SECRET" | tr -d '[:space:]')`,
    `body=${quote(body)}`,
    't=$(date +%s)',
    'v1=$(printf %s "$t.$body" | openssl dgst -sha256 -hmac "$secret")',
    curl.join(' \\\n    '),
  ]
  // In a subshell, so that it leaves no variable behind and stops whole if the secret is not set.
  return `(\n  ${lines.join('\n  ')}\n)`
}
