import { runtime } from '@/lib/system/runtime'

const answer = async (request: Request) => runtime().engine.handle?.(request) ?? new Response(null, { status: 404 })

export { answer as GET, answer as POST, answer as PUT }
