import { randomBytes } from 'node:crypto'
import { NextResponse, type NextRequest } from 'next/server'
import { toResponse } from '@/lib/service/http/exchange'
import { refuseOutsized } from '@/lib/service/http/refuse-outsized'

/** Sets the content policy of every page. Next takes the nonce for its own scripts from the request's copy of it. */
export function proxy({ headers: given, nextUrl: { pathname, search } }: NextRequest) {
  const refusal = refuseOutsized(pathname, (name) => given.get(name) ?? undefined)
  if (refusal) return toResponse(refusal)

  const nonce = randomBytes(16).toString('base64')
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
  const headers = new Headers(given)
  headers.set('content-security-policy', policy)
  headers.set('x-nonce', nonce)
  // A layout cannot see its own URL, which sign-in must return to.
  headers.set('x-page-url', pathname + search)
  return NextResponse.next({ request: { headers }, headers: { 'content-security-policy': policy } })
}

// Next holds the whole body of a request that matches, so the API, which reads its own within limits, is left out.
export const config = { matcher: '/((?!api/v1/|_next/static/).*)' }
