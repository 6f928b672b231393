import { createServer, type RequestListener, type Server } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { Problem } from '@/lib/contract/problem'
import { createService } from '@/lib/service/create-service'
import { answerProblem } from '@/lib/service/http/answer-error'
import { completeSettings } from '@/lib/system/complete-settings'
import { runtime } from '@/lib/system/runtime'
import type { GivenSettings, Settings } from '@/lib/system/settings'
import { root } from '../package-root'
import { dispatchTo, send } from './dispatch'
import { endOnUncaught } from './end-on-uncaught'
import { greet } from './greet'
import { listen } from './listen'
import { serveCompressed } from './serve-compressed'

/** How much longer than one attempt a stop may take. */
const STOP_MARGIN_MS = 15_000

const refuseAs =
  (state: string): RequestListener =>
  (_request, response) =>
    send(
      response.setHeader('connection', 'close'),
      answerProblem(new Problem('unavailable', `The service is ${state}.`, { retryAfterSeconds: 1 })),
    )

async function startNext(server: Server, { host, port }: Settings, dev: boolean) {
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const { default: next } = await import('next')
  // Next takes every `upgrade` of the server that it is given, and drops those it has no use for, such as the offer of
  // HTTP/2 from curl or Java. With no listener Node ignores the offer. Only hot reloading needs the real server.
  const app = next({ dev, dir: root, hostname: host, port, httpServer: dev ? server : createServer() })
  await app.prepare()
  return dev ? app.getRequestHandler() : serveCompressed(app.getRequestHandler())
}

async function closeServer(server: Server) {
  // A kept-alive connection turns idle only once its last request is answered.
  const closing = setInterval(() => server.closeIdleConnections(), 50)
  await new Promise((resolve) => server.close(resolve))
  clearInterval(closing)
}

/** Runs the service until SIGTERM or SIGINT, and then finishes what is in flight. */
export async function serve(given: GivenSettings, dev: boolean) {
  // On a machine with much memory, V8 would let the heap grow to four times what is in use between collections.
  setFlagsFromString('--heap-growing-percent=50')
  // Requests wait for a commit together, which V8 takes for a long life. It would then make them in the old generation,
  // where each keeps all that it points to until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring')
  let handle = refuseAs('starting')
  // The port comes first: a taken one is the commonest mistake, and the quickest to find.
  const { server, port } = await listen(given.host, given.port, (request, response) => handle(request, response))
  const settings = completeSettings({ ...given, port })
  const service = await createService(root, settings, {
    senderScript: join(root, 'dist/sender.js'),
  })
  if (!dev) endOnUncaught()
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve))

  handle = dispatchTo(await startNext(server, settings, dev))
  await service.start()
  await greet(given)

  await signalled
  handle = refuseAs('stopping')
  const stopped = Promise.all([closeServer(server), service.drain()]).then(service.stop)
  const late = await Promise.race([stopped, sleep(settings.deliveryTimeoutMs + STOP_MARGIN_MS, true)])
  if (late) runtime().log.error('stopped before everything in flight had finished')
  process.exit(late ? 1 : 0)
}
