import { auditInBothLanguages, expect, test } from '../support/browser'
import { answering } from '../support/receiver-answers'

test('order and a rate are set in the form, the log shows what waits, and a skip lets it go', async ({
  portal,
  partner,
  receiver,
}) => {
  receiver.respond(answering(500))
  const { id } = await partner.api.put('/webhook', { url: receiver.url })
  await portal.goto(`/endpoints/${id}`)
  await portal.getByRole('button', { name: 'Edit' }).click()
  const dialog = portal.getByRole('dialog')
  await dialog.getByLabel('Keep each lesson’s events in order').check()
  await dialog.getByLabel('Requests a second').fill('500')
  await dialog.getByRole('button', { name: 'Save' }).click()
  await expect(dialog.getByRole('alert')).toContainText('from 0.1 to 100')
  await dialog.getByLabel('Requests a second').fill(' 2,5')
  await dialog.getByRole('button', { name: 'Save' }).click()
  await expect(portal.getByText('Kept for each lesson')).toBeVisible()
  expect(await partner.api.get('/webhook')).toMatchObject({ ordered: true, max_per_second: 2.5 })

  const [first, second] = await partner.publishMany(5)
  await expect(portal.getByText('about 2 seconds at 2.5 a second')).toBeVisible()
  await expect(portal.getByRole('link', { name: `Waits for event ${first.id}` })).toHaveCount(4)
  await expect(portal.getByText('Failing since')).toBeVisible()
  await auditInBothLanguages(portal, `/endpoints/${id}`, 'ordered-endpoint')
  const [, , third] = (await partner.api.get('/deliveries')).data
  await auditInBothLanguages(portal, `/deliveries/${third.id}`, 'waiting-delivery')
  await expect(portal.getByRole('list', { name: 'Attempts' })).toContainText(
    `after event ${second.id}. This uses up no attempt. The line is held up by event ${first.id}.`,
  )
  await expect(portal.getByRole('button', { name: 'Retry now' })).toBeHidden()

  receiver.respond()
  await portal.getByRole('button', { name: `Skip event ${first.id}` }).click()
  await portal.getByRole('button', { name: 'Skip the event' }).click()
  await expect(portal.getByRole('status').filter({ hasText: 'Delivered' })).toBeVisible()
  const [skipped] = (await partner.api.get('/deliveries?status=cancelled')).data
  await portal.goto(`/deliveries/${skipped.id}`)
  await expect(portal.getByText('Skipped, so we have stopped trying.')).toBeVisible()
  await expect(portal.getByRole('button', { name: 'Resend' })).toBeVisible()
  expect((await partner.api.get('/audit-log')).data.slice(0, 2)).toMatchObject([
    { action: 'delivery.skipped', target: `#${first.id} → ${receiver.url}` },
    { action: 'endpoint.updated', fields: ['max_per_second', 'ordered'] },
  ])
})

test('an endpoint that refuses is offered the rate that it was seen to take', async ({ portal, partner, receiver }) => {
  const { id } = await partner.api.put('/webhook', { url: receiver.url, max_in_flight: 1 })
  // It takes a few between its refusals, whatever the machine's speed.
  receiver.respond((request, response) =>
    answering([1, 6].includes(receiver.requests.length) ? 429 : 204)(request, response),
  )
  await partner.publishMany(6)
  await portal.goto(`/endpoints/${id}`)
  await expect(portal.getByText('Your server seems to take about')).toBeVisible()
  const { seen_per_second } = (await partner.api.get('/webhook')).health
  await portal.getByRole('button', { name: `Limit to ${seen_per_second} a second` }).click()
  await expect(portal.getByText('Your server seems to take about')).toBeHidden()
  expect((await partner.api.get('/webhook')).max_per_second).toBe(seen_per_second)
})
