import type { Page } from '@playwright/test'
import { parseCookie } from 'cookie'
import { click } from '../people/with-mail'
import { apiClient } from '../support/api'
import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import type { Service } from '../support/service'
import { operatorCookie } from '../support/sign-in'
import { recordingReady } from './recording-ready'

// Settings that no other file has give a service of its own, so that no other test's catalog grows.
test.use({ settings: { RETRY_SCHEDULE: '3h' } })

async function openConsole(page: Page, service: Service) {
  const cookies = Object.entries(parseCookie((await operatorCookie(service)).cookie, { decode: String }))
  await page.context().addCookies(cookies.map(([name, value = '']) => ({ name, value, url: service.url })))
  await page.goto('/admin')
  await page.getByRole('link', { name: 'Platform', exact: true }).click()
}

test('the operator makes a key and a type, which a partner then chooses', async ({
  page,
  service,
  partner,
  receiver,
}) => {
  const type = 'lesson.recording_ready'
  const dialog = page.getByRole('dialog')
  await openConsole(page, service)
  await click(page, 'Create key')
  await dialog.getByLabel('Name').fill('Видео')
  await page.keyboard.press('Enter')
  await dialog.getByRole('button', { name: 'Copy' }).click()
  const platform = apiClient(service.url, await page.evaluate(() => navigator.clipboard.readText()))
  await click(page, 'Done')

  await click(page, 'Add type')
  await dialog.getByLabel('Description in English').fill(recordingReady.description.en)
  await dialog.getByLabel('Description in Russian').fill(recordingReady.description.ru)
  const schema = JSON.stringify(recordingReady.schema, null, 2)
  for (const [name, text, refusal] of [
    ['lesson.ended', schema, 'is built in'],
    [type, '{type: object}', 'This is not JSON: see line 1, column 2.'],
    [type, '{"$ref": "https://studio.test/a.json"}', 'must point inside this schema'],
    [type, schema, 'example.url is required'],
  ] as const) {
    await dialog.getByLabel('Type', { exact: true }).fill(name)
    await dialog.getByLabel('JSON Schema').fill(text)
    await click(page, 'Save')
    await expect(dialog.getByRole('alert')).toContainText(refusal)
  }
  await auditPage(page, 'platform-new-type')
  await dialog.getByLabel('Example').fill(JSON.stringify(recordingReady.example))
  await click(page, 'Save')
  await expect(page.getByRole('row', { name: type })).toBeVisible()
  await platform.put('/platform/event-types/odd.shapes', {
    description: { en: 'Необычные поля' },
    schema: { properties: { list: { type: 'array' }, any: true, either: { oneOf: [{ type: 'string' }, false] } } },
    example: {},
  })
  await auditInBothLanguages(page, '/admin/platform')

  await page.goto(`/admin/partners/${partner.id}`)
  await click(page, 'Open its portal')
  await page.waitForURL(`${service.url}/`)
  await page.goto('/events')
  await expect(page.locator(`[id="${type}"]`)).toContainText('Works for a week.')
  await expect(page.locator('[id="odd.shapes"]')).toContainText('Array<any>')
  await page.goto('/endpoints')
  await click(page, 'Add endpoint')
  await dialog.getByLabel('URL').fill(receiver.url)
  await dialog.getByLabel('Only the types I choose').check()
  await dialog.getByLabel(type).check()
  await dialog.getByRole('button', { name: 'Add endpoint' }).click()
  await expect.poll(async () => (await partner.api.get('/endpoints')).data[0]?.event_types).toEqual([type])
  const event = { partner_id: partner.id, type, data: recordingReady.example }
  await platform.post('/platform/events', event)
  await page.goto('/deliveries')
  await page.getByRole('search').getByLabel('Type').selectOption(type)
  await expect(page.getByRole('row', { name: type })).toContainText('Delivered')

  await page.goto('/admin/platform')
  await page.getByRole('row', { name: type }).getByRole('button', { name: 'Delete' }).click()
  await dialog.getByRole('button', { name: 'Delete' }).click()
  await expect(page.getByText('Event type deleted')).toBeVisible()
  expect((await platform.call('POST', '/platform/events', event)).status).toBe(422)
  await click(page, 'Revoke')
  await dialog.getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByText('Key revoked')).toBeVisible()
  expect((await platform.call('POST', '/platform/events', event)).status).toBe(401)

  await page.goto('/admin/audit')
  await page.getByRole('row', { name: 'Platform key revoked' }).getByRole('link', { name: '@platform' }).click()
  await expect(page).toHaveURL(`${service.url}/admin/platform`)
})

test('a refused type is explained in Russian', async ({ page, service }) => {
  const dialog = page.getByRole('dialog')
  await openConsole(page, service)
  await expect(page).toHaveTitle(/^Platform/)
  await page.getByRole('radio', { name: 'Русский' }).click()
  await click(page, 'Добавить тип')
  await dialog.getByLabel('Описание на английском').fill('A note')
  for (const [name, text, refusal] of [
    ['partner.note', '{}', 'partner.note начинается с partner.'],
    ['lesson.note', '{\n  "type": object}', 'ошибка в строке 2, позиция 11'],
    [
      'lesson.note',
      '{"properties": {"lesson_id": {"maxLength": 3}}}',
      'example.lesson_id нарушает правило maxLength: 3',
    ],
    ['lesson.note', '{"requierd": []}', 'schema.requierd не входит в поддерживаемые ключевые слова'],
  ] as const) {
    await dialog.getByLabel('Тип', { exact: true }).fill(name)
    await dialog.getByLabel('JSON Schema').fill(text)
    await click(page, 'Сохранить')
    await expect(dialog.getByRole('alert')).toContainText(refusal)
  }
  await auditPage(page, 'platform-refused-type')
})

test("the platform's own webhooks open in the portal's pages", async ({ page, service, partner, receiver }) => {
  await openConsole(page, service)
  await click(page, 'Open webhooks')
  await page.waitForURL(`${service.url}/`)
  await expect(page.getByRole('link', { name: 'Deliveries' })).toBeVisible()
  await expect(page.getByRole('link', { name: /Lessons|Billing/ })).toHaveCount(0)
  await page.getByLabel('URL').fill(receiver.url)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: 'Send test' })).toBeEnabled()

  await service.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 60 })
  await expect.poll(() => receiver.requests[0]?.event.type).toBe('partner.balance_low')
  await page.goto(`/deliveries?q=${partner.id}`)
  await expect(page.getByRole('row', { name: 'partner.balance_low' })).toContainText('Delivered')
  await page.goto('/events')
  await expect(page.getByRole('heading', { name: /^(partner|lesson|balance)\./ })).toHaveText(Array(5).fill(/^partner/))
})
