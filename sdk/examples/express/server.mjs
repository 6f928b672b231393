import { parseWebhook } from '@whiteboard-studio/partner'
import express from 'express'
import { storeEvent } from './inbox.mjs' // not in the snippet

const app = express()

// The signature covers the bytes as sent, so this route must come before any app.use(express.json()).
app.post('/hooks/whiteboard', express.raw({ type: 'application/json' }), async (req, res) => {
  const event = parseWebhook({
    secret: process.env.WB_WEBHOOK_SECRET,
    header: req.get('X-Whiteboard-Signature'),
    body: req.body,
  })
  if (!event) return res.status(400).send('Bad signature')

  await storeEvent(event) // not in the snippet
  console.log(event.type, event.id)
  res.sendStatus(204)
})

app.listen(Number(process.env.PORT ?? 8000), process.env.HOST ?? '127.0.0.1', (error) => {
  if (error) throw error
})
