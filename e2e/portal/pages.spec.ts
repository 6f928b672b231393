import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { answering } from '../support/receiver-answers'

test('the pages of a new partner pass the audit', async ({ portal }) => {
  await auditInBothLanguages(portal, '/', 'first-run', () => portal.locator('summary').click())
  await auditInBothLanguages(portal, '/endpoints', 'endpoints-empty')
  await auditInBothLanguages(portal, '/deliveries', 'deliveries-empty')
  await auditInBothLanguages(portal, '/no-such-page', 'not-found')
})

test('the catalog and the reference pass the audit', async ({ portal }) => {
  await auditInBothLanguages(portal, '/events')
  await auditInBothLanguages(portal, '/reference', 'reference', () =>
    portal.getByText('/endpoints', { exact: true }).last().click(),
  )
})

test('the pages of a busy partner, and their dialogs, pass the audit', async ({ portal, partner, receiver }) => {
  const url = `https://localhost:${receiver.port}/вебхуки/whiteboard/${'long'.repeat(12)}`
  const { id } = await partner.api.put('/webhook', { url, description: 'Billing', headers: { 'X-Token': 'abc' } })
  await partner.api.post('/endpoints', { url: `https://школа.localhost:${receiver.port}/урок`, sandbox: true })
  await partner.api.post(`/endpoints/${id}/rotate-secret`)
  await partner.publishMany(2)
  await expect.poll(() => receiver.requests.length).toBe(2)
  receiver.respond(answering(500, 'Traceback (most recent call last):\n  KeyError: "minutes"'))
  await partner.publish()
  const newest = async () => (await partner.api.get('/deliveries')).data[0]
  await expect.poll(newest).toMatchObject({ attempt_count: 2 })

  const charts = () => expect(portal.getByRole('application')).toHaveCount(2)
  await auditInBothLanguages(portal, '/', 'overview', charts)
  await auditInBothLanguages(portal, '/endpoints')
  await expect(portal.getByRole('link', { name: `школа.localhost:${receiver.port}/урок` })).toBeVisible()
  await auditInBothLanguages(portal, `/deliveries?endpoint_id=${id}`, 'deliveries')
  await auditInBothLanguages(portal, `/deliveries/${(await newest()).id}`, 'delivery')
  await auditInBothLanguages(portal, `/endpoints/${id}`, 'endpoint', charts)

  await portal.getByRole('radio', { name: 'Русский' }).click()
  const dialogs = { edit: 'Изменить', rotate: 'Сменить', recover: 'Дослать события', test: 'Отправить тест' }
  for (const [dialog, name] of Object.entries(dialogs)) {
    await portal.getByRole('button', { name }).click()
    await auditPage(portal, `dialog-${dialog}`)
    await portal.keyboard.press('Escape')
  }
})

test.describe('a Russian browser on a phone', () => {
  test.use({ locale: 'ru-RU', viewport: { width: 375, height: 740 } })

  test('gets Russian, errors included, and keeps its chosen theme and language', async ({ portal }) => {
    await portal.goto('/')
    await portal.getByLabel('Адрес эндпоинта').fill('school.example/hook')
    await portal.getByRole('button', { name: 'Сохранить' }).click()
    await expect(portal.getByLabel('Адрес эндпоинта')).toHaveAccessibleDescription(/начиная с https:\/\//)

    const background = () => portal.evaluate(() => getComputedStyle(document.body).backgroundColor)
    const light = await background()
    await portal.getByRole('button', { name: 'Меню' }).click()
    await portal.getByRole('radio', { name: 'Тёмная тема' }).click()
    await portal.getByRole('radio', { name: 'English' }).click()
    await portal.getByRole('link', { name: 'Endpoints' }).click()
    await expect(portal.getByRole('heading', { name: 'Endpoints' })).toBeVisible()
    await portal.reload()
    await expect(portal.getByRole('heading', { name: 'Endpoints' })).toBeVisible()
    expect(await background()).not.toBe(light)
  })
})
