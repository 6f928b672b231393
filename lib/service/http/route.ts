import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import { z } from 'zod'
import type { Access, Download, Operation, Parsed, Result } from '@/lib/contract/operation'
import { may, type Role } from '@/lib/contract/permissions'
import { requirePartnerId } from '@/lib/partners/find-partner'
import type { Actor, Caller } from '@/lib/partners/record-audit'
import { requirePermission } from '@/lib/partners/require-permission'
import type { SignIn } from '@/lib/people/accounts/find-sign-in'
import { runtime } from '@/lib/system/runtime'
import { workAs } from '@/lib/system/work'
import { answerOnce } from '../idempotency/answer-once'
import { answerError } from './answer-error'
import { answerFile } from './answer-file'
import { bodyMemory, type BodyMemory, type Sender } from './body-memory'
import { jsonAnswer, toResponse, type ApiAnswer, type ApiRequest } from './exchange'
import { identifyPartner, identifyPerson, identifyPlatform } from './identify-caller'
import { limitQueue } from './limit-queue'
import { limitCalls, limitExports, limitTests } from './limit-rate'
import { parseJson } from './parse-json'
import { readBody } from './read-body'
import { readIdempotencyKey } from './read-idempotency-key'
import { queryValues, validate } from './validate'

/** A handler for Next, which the server can also call directly, through `answer`. */
export interface Route {
  (request: Request, context: { params: Promise<unknown> }): Promise<Response>
  operation: Operation
  answer(request: ApiRequest): Promise<ApiAnswer>
}

interface Input<Of extends Operation> {
  params: Parsed<Of, 'params'>
  query: Parsed<Of, 'query'>
  body: Parsed<Of, 'body'>
  header: ApiRequest['header']
  signal: ApiRequest['signal']
  /** For a call that has waited: rejects if its key or sign-in has lost its access meanwhile. */
  checkAccess(): Promise<unknown>
  /** Only where the operation declares `idempotency`. */
  idempotencyKey?: string
}

interface Options<Given, Prepared, Answer> {
  /** What must stay outside the transaction of a call with an `Idempotency-Key`. The handler gets its result. */
  prepare?: (input: Given) => Promise<Prepared>
  /** What must wait for the commit, such as a mail. It returns the final answer. */
  finish?: (answer: Answer) => Promise<Answer>
  /** For a call that makes a partner: that partner's key, so that the stored answer is erased with it. */
  partnerMade?: (answer: Answer) => Promise<string>
}

const senderOf = ({ access }: Operation): Sender => (access === 'platform' ? access : 'others')

/** A call that takes no body or no query must not pass over a field that its caller relies on. */
const noFields = z.strictObject({})

async function readInput(operation: Operation, request: ApiRequest, memory: BodyMemory) {
  const { params, query = noFields, body = operation.method === 'get' ? undefined : noFields } = operation
  return {
    params: params && validate(params, request.params),
    query: query === noFields && !request.query.size ? {} : validate(query, queryValues(request.query)),
    body: body && validate(body, parseJson(await readBody(request, memory), senderOf(operation))),
    header: request.header,
    signal: request.signal,
    idempotencyKey: operation.idempotency && readIdempotencyKey(request),
  }
}

/** Callers take turns at the database: each partner, the platform, and everybody who is not yet known. */
const asCaller = <Result>(owner: string, run: () => Result | Promise<Result>) => workAs({ kind: 'rest', owner }, run)

const ownerOf = (identity: object, { access }: Operation) =>
  'partnerId' in identity ? (identity.partnerId as string) : `${access} caller`

const fromNext = (request: Request, params: unknown): ApiRequest => ({
  header: (name) => request.headers.get(name) ?? undefined,
  params: params as ApiRequest['params'],
  query: new URL(request.url).searchParams,
  body: () => request.body && Readable.fromWeb(request.body as ReadableStream),
  signal: request.signal,
})

/** Only partners' and the platform's routes take a key, and they give either a `caller` or an `actor`. */
function keyHolderOf(input: object) {
  const { caller, actor, signIn } = input as { caller?: Caller; actor: Actor; signIn: SignIn | null }
  return { actor: caller?.actor ?? actor, partnerId: caller?.partnerId, signIn }
}

function logRefusal({ id }: Operation, identity: { role: Role }) {
  const { partnerId, signIn } = keyHolderOf(identity)
  const facts = { operation: id, role: identity.role, partnerId, accountId: signIn?.accountId }
  runtime().log.info(facts, 'a call was refused for its role')
}

function present(operation: Operation, result: unknown): ApiAnswer {
  if (operation.fileTypes) return answerFile(result as Download, operation.id)
  return operation.response ? jsonAnswer(operation.status, result) : { status: operation.status, headers: {} }
}

/** `identify` knows the caller and its role before any of the body is read. `admit` comes once the input is valid, and may add to it. */
const routeFor =
  <Kind extends Access>() =>
  <Identity extends { role: Role }, Added = object>(
    identify: (request: ApiRequest, operation: Operation) => Promise<Identity>,
    admit?: (input: { params: unknown } & Identity, operation: Operation) => Promise<Added>,
  ) =>
  <Of extends Operation & { access: Kind }, Prepared = undefined>(
    operation: Of,
    handle: (input: Input<Of> & Identity & Added, prepared: Prepared) => Result<Of> | Promise<Result<Of>>,
    { prepare, finish, partnerMade }: Options<Input<Of> & Identity & Added, Prepared, Result<Of>> = {},
  ): Route => {
    async function checkAccess(request: ApiRequest) {
      const identity = await identify(request, operation)
      if (!may(identity.role, operation.permission)) logRefusal(operation, identity)
      requirePermission(identity.role, operation.permission)
      return identity
    }
    async function answerAs(identity: Identity, request: ApiRequest, memory: BodyMemory): Promise<ApiAnswer> {
      const valid = Object.assign((await readInput(operation, request, memory)) as Input<Of>, identity)
      valid.checkAccess = () => checkAccess(request)
      const input = Object.assign(valid, admit && (await admit(valid, operation))) as Input<Of> & Identity & Added
      const key = operation.idempotency === 'answer' && input.idempotencyKey
      if (!key) {
        const result = await handle(input, (prepare && (await prepare(input))) as Prepared)
        return present(operation, finish ? await finish(result) : result)
      }

      const { partnerId, actor, signIn } = keyHolderOf(input)
      const { answer, replayed } = await answerOnce(
        { key, actor, signIn, partnerId, request: [operation.id, input.params, input.body] },
        {
          prepare: async () => (await prepare?.(input)) as Prepared,
          perform: async (prepared): Promise<Result<Of>> => handle(input, prepared),
          finish,
          partnerMade,
        },
      )
      const presented = present(operation, answer)
      if (replayed) presented.headers['idempotent-replayed'] = 'true'
      return presented
    }
    async function answer(request: ApiRequest): Promise<ApiAnswer> {
      const memory = bodyMemory(senderOf(operation))
      try {
        const identity = await asCaller('unknown caller', () => checkAccess(request))
        return await asCaller(ownerOf(identity, operation), () => answerAs(identity, request, memory))
      } catch (error) {
        return answerError(error, operation.id)
      } finally {
        memory.release()
      }
    }
    const forNext = async (request: Request, context: { params: Promise<unknown> }) =>
      toResponse(await answer(fromNext(request, await context.params)))
    return Object.assign(forNext, { operation, answer })
  }

async function identifyLimitedPartner(request: ApiRequest, { method, permission, sendsTest, fileTypes }: Operation) {
  const identity = await identifyPartner(request, method)
  // A platform key has no rate limit, and must not use up the partner's.
  if (identity.caller.actor.kind === 'platform') return identity
  limitQueue(identity.partnerId)
  await limitCalls(identity.partnerId)
  // A call that is about to be refused must not use up the tests of those who may send them.
  if (!may(identity.role, permission)) return identity
  if (sendsTest) await limitTests(identity.partnerId)
  if (fileTypes) await limitExports(identity.partnerId)
  return identity
}

/** Gives the handler `partnerId`, `caller` (for the audit log), `role` and `signIn` (null with a key). */
export const partnerRoute = routeFor<'partner'>()(identifyLimitedPartner)

const identifyPlatformCaller = (request: ApiRequest, { method }: Operation) => identifyPlatform(request, method)

/** Gives the handler `actor`, `role` and `signIn` (null with the key). */
export const platformRoute = routeFor<'platform'>()(identifyPlatformCaller)

/** For `/platform/partners/{id}/…`: finds that partner, and also gives the handler its `partnerId` and `caller`. */
export const platformPartnerRoute = routeFor<'platform'>()(identifyPlatformCaller, async ({ params, actor }) => {
  const partnerId = await requirePartnerId((params as { id: string }).id)
  return { partnerId, caller: { partnerId, actor } }
})

export const personRoute = routeFor<'person'>()((request, { method }) => identifyPerson(request, method))

export const publicRoute = routeFor<'public'>()(async () => ({ role: 'anyone' as const }))
