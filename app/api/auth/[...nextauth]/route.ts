import type { NextRequest } from 'next/server'
import NextAuth from 'next-auth'
import { Problem } from '@/lib/contract/problem'
import { answerError } from '@/lib/http/answer-error'
import { toResponse } from '@/lib/http/exchange'
import { refuseForeignOrigin } from '@/lib/http/identify-caller'
import { runtime } from '@/lib/system/runtime'
import { authOptions } from './auth-options'

type Context = { params: Promise<{ nextauth: string[] }> }

export function GET(request: NextRequest, context: Context): Promise<Response> {
  // next-auth takes its own address from nowhere else.
  process.env.NEXTAUTH_URL = runtime().settings.publicUrl
  return NextAuth(request, context, authOptions())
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
