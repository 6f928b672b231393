import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { verifiesWithStripe } from '../support/receiver'
import { answering, verifying } from '../support/receiver-answers'

test('an endpoint is added with a filter and a header, edited, paused and resumed', async ({
  portal,
  partner,
  receiver,
}) => {
  await portal.goto('/endpoints')
  await portal.getByRole('button', { name: 'Add endpoint' }).click()
  const dialog = portal.getByRole('dialog')
  const submit = () => dialog.getByRole('button', { name: /^(Add endpoint|Save)$/ }).click()
  for (const [url, cause] of [
    ['https://school:pa#ss@localhost/', 'Write %23 for #'],
    ['https://localhost:99999/', 'from 1 to 65535'],
  ] as const) {
    await dialog.getByLabel('Endpoint URL').fill(url)
    await submit()
    await expect(dialog.getByRole('alert')).toContainText(cause)
  }
  await dialog.getByLabel('Endpoint URL').fill(`https://school:pa55word@localhost:${receiver.port}/hook`)
  await dialog.getByLabel('Only the types I choose').check()
  await submit()
  await expect(dialog.getByRole('alert')).toContainText('Choose at least one type')

  await dialog.getByLabel('participant.joined').check()
  await dialog.getByRole('button', { name: 'Add header' }).click()
  await dialog.getByLabel('Header name').fill('X-Token')
  await dialog.getByLabel('Header value').fill('пароль')
  await submit()
  await expect(dialog.getByRole('alert')).toContainText('X-Token This header cannot be sent')
  await dialog.getByLabel('Header value').fill(' t0ken ')
  await submit()

  await portal.getByRole('button', { name: 'Edit' }).click()
  await dialog.getByLabel('Description').fill('Billing')
  await dialog.getByLabel('Requests at once').fill(' 3')
  await submit()
  await expect(portal.getByText('Billing')).toBeVisible()
  await expect(portal.getByRole('main')).not.toContainText(/pa55word|t0ken/)
  expect(await partner.api.get('/webhook')).toMatchObject({ event_types: ['participant.joined'], max_in_flight: 3 })

  await portal.getByRole('button', { name: 'Pause' }).click()
  await expect(portal.getByText('This endpoint is paused')).toBeVisible()
  await partner.publish()
  await expect(portal.getByRole('row', { name: 'participant.joined Pending' })).toBeVisible()
  expect(receiver.requests).toEqual([])
  await portal.getByRole('button', { name: 'Resume' }).click()
  await expect(portal.getByRole('row', { name: 'participant.joined Delivered' })).toBeVisible()
  expect(receiver.requests[0]?.headers).toMatchObject({
    'x-token': 't0ken',
    authorization: `Basic ${btoa('school:pa55word')}`,
  })
})

test('a held endpoint says until when, and a delivered test ends the hold', async ({ portal, partner, receiver }) => {
  receiver.respond(answering(429, '', { 'retry-after': '3600' }))
  const { id } = await partner.api.put('/webhook', { url: receiver.url, max_in_flight: 1 })
  await partner.publishMany(2)
  await portal.goto(`/endpoints/${id}`)
  await expect(portal.getByText('Deliveries are held until')).toBeVisible()
  await expect(portal.getByText('Slowed down')).toBeVisible()
  await auditInBothLanguages(portal, `/endpoints/${id}`, 'held-endpoint')
  await expect(portal.getByText('Failing since')).toBeVisible()
  await expect(portal.getByText('sends them all at once')).toBeHidden()
  await portal.getByRole('link', { name: 'participant.joined' }).first().click()
  await expect(portal.getByRole('list', { name: 'Attempts' })).toContainText('Deliveries are held until')
  await expect(portal.getByRole('button', { name: 'Retry now' })).toBeHidden()
  await portal.goBack()
  await expect(portal.getByText('Slowed down')).toBeVisible()

  receiver.respond()
  await partner.api.post('/webhook/test')
  await expect(portal.getByRole('main').locator('.lucide-gauge')).toHaveCount(0)
  await expect.poll(() => receiver.requests).toHaveLength(3)
})

test('a sandbox takes a sample of any type', async ({ portal, receiver }) => {
  await portal.goto('/endpoints')
  await portal.getByRole('button', { name: 'Add endpoint' }).click()
  await portal.getByRole('radio', { name: 'Sandbox' }).check()
  await portal.getByLabel('Endpoint URL').fill(receiver.url)
  await portal.getByLabel('Endpoint URL').press('Enter')
  await portal.getByRole('button', { name: 'Send a test' }).click()
  await portal.getByLabel('Event type').selectOption('balance.exhausted')
  await portal.getByRole('button', { name: 'Send test event' }).click()
  await expect(portal.getByRole('dialog').getByText('Delivered')).toBeVisible()
  expect(receiver.requests.map(({ event }) => event.type)).toEqual(['balance.exhausted'])
})

test('a rotation overlaps, and can then be cut short', async ({ portal, partner, receiver }) => {
  const { id, secret: first } = await partner.api.put('/webhook', { url: receiver.url })
  await portal.goto(`/endpoints/${id}`)
  const shown = portal.getByText(/^whsec_\w{20,}$/)
  await portal.getByRole('button', { name: 'Reveal' }).click()
  await expect(shown).toHaveText(first)

  async function rotate(action: string, previous: string) {
    await portal.getByRole('button', { name: 'Rotate', exact: true }).click()
    await portal.getByRole('button', { name: action }).click()
    await expect(shown).not.toHaveText(previous)
    return shown.innerText()
  }
  async function signedWith(...secrets: string[]) {
    const { id } = await partner.publish()
    const arrived = () => receiver.requests.find(({ event }) => event.id === id)
    await expect.poll(arrived).toBeDefined()
    return secrets.map((secret) => verifiesWithStripe(arrived()!, secret))
  }

  const second = await rotate('Rotate secret', first)
  await expect(portal.getByText('The previous secret works until')).toBeVisible()
  expect(await signedWith(first, second)).toEqual([true, true])

  const third = await rotate('Replace at once', second)
  await expect(portal.getByText('The previous secret works until')).toBeHidden()
  expect(await signedWith(first, second, third)).toEqual([false, false, true])

  // Someone else rotates it.
  await partner.api.post(`/endpoints/${id}/rotate-secret`, { overlap_seconds: 0 })
  await expect(portal.getByText('The secret that was shown here has been replaced.')).toBeVisible()
  await expect(shown).toBeHidden()

  // Our own rotation is done, and its answer is lost.
  await portal.route('**/rotate-secret', (route) => route.fetch().then(() => route.abort()))
  await portal.getByRole('button', { name: 'Rotate', exact: true }).click()
  await portal.getByRole('button', { name: 'Rotate secret' }).click()
  await portal.getByRole('button', { name: 'Show the new secret' }).click()
  await expect(shown).toHaveText((await partner.api.get(`/endpoints/${id}/secret`)).secret)
  expect(await partner.api.get('/webhook')).toMatchObject({ secret_version: 5 })
})

test('the check catches a receiver that verifies nothing, and passes a right one', async ({
  portal,
  partner,
  receiver,
}) => {
  const { id, secret } = await partner.api.put('/webhook', { url: receiver.url })
  await portal.goto(`/endpoints/${id}`)
  const run = () => portal.getByRole('button', { name: 'Run the check' }).click()
  const row = (name: string) => portal.getByRole('listitem').filter({ hasText: name })

  receiver.respond(answering(301, '', { location: '/hook/' }))
  await run()
  await expect(row('Accepts a signed event')).toContainText(/^Failed.*\/hook\//)
  await expect(row('Accepts a repeat')).toContainText(/^Skipped/)

  receiver.respond(verifying(secret))
  await run()
  await expect(portal.getByText('All checks passed')).toBeVisible()

  receiver.respond()
  await run()
  await expect(portal.getByText('3 problems')).toBeVisible()
  await expect(row('Verifies the raw body')).toContainText('Not judged')
  await expect(row('Refuses a forged signature')).toContainText('anyone can send you events')
  await expect(portal.getByText('What we cannot see from outside')).toBeVisible()
  await expect(portal.getByText('No deliveries yet')).toBeVisible()

  await portal.getByRole('radio', { name: 'Русский' }).click()
  await expect(portal.getByText('3 проблемы')).toBeVisible()
  await auditPage(portal, 'check')
})
