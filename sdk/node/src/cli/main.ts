#!/usr/bin/env node
import { parseArgs } from 'node:util'
import { createClient } from '../api/create-client'
import { EVENT_TYPES } from '../sample-event'
import { check } from './check'
import { chooseSecret } from './choose-secret'
import { listen } from './listen'
import { readAfter, readData, readType, readUrl } from './read-arguments'
import { replay } from './replay'
import { trigger } from './trigger'

const HELP = `Try a Whiteboard Studio webhook receiver on your own machine.

whiteboard listen --forward-to URL    Bring your events to URL, with no tunnel and no endpoint
    --api-url URL                     The service's address (or WB_API_URL)
    --api-key KEY                     Your API key (or WB_API_KEY)
    --after ID                        Start after this event, not where it last stopped; 0 for every kept event
    --type TYPE                       Only this type; '*' for every type, added ones too
    --save DIR                        Keep each request in DIR

whiteboard trigger TYPE --forward-to URL
                                      Send a signed sample. Needs no service
    --data JSON                       Override fields of the sample's data, such as '{"minutes":90}'
    --save DIR                        Keep the request in DIR

whiteboard replay FILE... --forward-to URL
                                      Sign saved requests afresh, and send them

whiteboard check URL                  See that URL takes valid and repeated events, and refuses forged,
                                      stale and unsigned ones

whiteboard secret                     Print the secret that the commands sign with

Types: ${EVENT_TYPES.join(', ')}
Every command signs with WB_WEBHOOK_SECRET. If that is not set, it prints a secret to give your receiver.`

const options = {
  'forward-to': { type: 'string' },
  'api-url': { type: 'string' },
  'api-key': { type: 'string' },
  after: { type: 'string' },
  type: { type: 'string' },
  save: { type: 'string' },
  data: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const

/** Resolves to whether all went well. */
async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const [command = 'help', ...operands] = positionals
  const target = async (operand?: string) => ({
    url: readUrl(values['forward-to'] ?? operand),
    secret: await chooseSecret(),
    saveTo: values.save,
  })

  switch (values.help ? 'help' : command) {
    case 'listen': {
      const apiKey = (values['api-key'] ?? process.env.WB_API_KEY ?? '').trim()
      const client = createClient({ baseUrl: values['api-url'], apiKey })
      const type = values.type?.trim().toLowerCase() || undefined
      return listen({ client, apiKey, type, after: readAfter(values.after), target: await target(operands[0]) })
    }
    case 'trigger':
      return trigger(readType(operands[0]), readData(values.data), await target(operands[1]))
    case 'replay':
      return replay(operands, await target())
    case 'check':
      return check(await target(operands[0]))
    case 'secret':
      console.log(await chooseSecret({ announce: false }))
      return true
    case 'help':
      console.log(HELP)
      return true
    default:
      throw new Error(`There is no command "${command}". See whiteboard --help.`)
  }
}

main().then(
  (succeeded) => (process.exitCode = succeeded ? 0 : 1),
  (error: Error) => {
    console.error(`whiteboard: ${error.message}`)
    process.exitCode = 2
  },
)
