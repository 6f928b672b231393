import type { NextRequest } from 'next/server'
import NextAuth from 'next-auth'
import { endSignIn } from '@/lib/people/accounts/sign-ins'
import { Problem } from '@/lib/contract/problem'
import { answerError } from '@/lib/service/http/answer-error'
import { toResponse } from '@/lib/service/http/exchange'
import { refuseForeignOrigin } from '@/lib/service/http/identify-caller'
import { runtime } from '@/lib/system/runtime'
import { authOptions } from './auth-options'

type Context = { params: Promise<{ nextauth: string[] }> }

export async function GET(request: NextRequest, context: Context): Promise<Response> {
  // next-auth takes its own address from nowhere else.
  process.env.NEXTAUTH_URL = runtime().settings.publicUrl
  let signedOut: string | undefined
  const options = authOptions((signInId) => void (signedOut = signInId))
  const response: Response = await NextAuth(request, context, options)
  // Not in next-auth's event, which would swallow a failure and report a sign-out that never happened.
  if (signedOut) await endSignIn(signedOut)
  return response
}

export async function POST(request: NextRequest, context: Context) {
  try {
    refuseForeignOrigin({ header: (name) => request.headers.get(name) ?? undefined })
    return await GET(request, context)
  } catch (error) {
    const refusal = error instanceof SyntaxError ? new Problem('invalid_json', 'The body is not JSON.') : error
    return toResponse(answerError(refusal, 'auth'))
  }
}
