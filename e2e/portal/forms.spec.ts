import { auditPage, expect, test } from '../support/browser'

test('a double click, a lost answer and a stray click neither double nor lose a key', async ({ portal, partner }) => {
  const dialog = portal.getByRole('dialog')
  const create = dialog.getByRole('button', { name: 'Create key' })
  const names = async () => (await partner.api.get('/api-keys')).data.map(({ name }) => name)
  async function open(name: string) {
    await portal.getByRole('button', { name: 'Create key' }).click()
    await dialog.getByRole('textbox', { name: 'Name' }).fill(name)
    await portal.mouse.click(5, 5)
    await expect(dialog.getByRole('textbox', { name: 'Name' })).toBeFocused()
  }
  await portal.goto('/settings')

  await open('twice')
  // Both in one task, before anything can be drawn as busy.
  await create.evaluate((button: HTMLElement) => [button.click(), button.click()])
  await expect(dialog.getByText(/^wbk_/)).toBeVisible()
  await portal.mouse.click(5, 5)
  await dialog.getByRole('button', { name: 'Done' }).dispatchEvent('click', { detail: 2 })
  await dialog.getByRole('button', { name: 'Done' }).click()

  await open('lost')
  let made = ''
  await portal.route('**/api/v1/api-keys', async (route) => {
    if (made || route.request().method() !== 'POST') return route.continue()
    made = (await (await route.fetch()).json()).key
    await route.abort()
  })
  await create.click()
  await expect(dialog.getByRole('alert')).toContainText('The service did not answer.')
  await create.click()
  await expect(dialog.getByText(made)).toBeVisible()
  expect(await names()).toEqual(['lost', 'twice', ''])
})

test('an edit sends only what changed, keeps credentials, and asks before a second endpoint', async ({
  portal,
  partner,
  receiver,
}) => {
  const url = receiver.url.replace('://', '://school:pa55word@')
  const { id } = await partner.api.post('/endpoints', { url, headers: { 'X-Token': 'old-token' } })
  const path = `/endpoints/${id}`
  const dialog = portal.getByRole('dialog')
  async function save() {
    const request = portal.waitForRequest((each) => each.method() === 'PATCH')
    await dialog.getByRole('button', { name: 'Save' }).click()
    await expect(dialog).toBeHidden()
    return (await request).postDataJSON()
  }
  await portal.goto(path)
  await portal.getByRole('button', { name: 'Edit' }).click()
  await dialog.getByLabel('Endpoint URL').fill(`${receiver.url}/`)
  await dialog.getByLabel('Header value').pressSequentially('new-token')
  await partner.api.patch(path, { description: 'From elsewhere', headers: { 'X-Other': 'other-token' } })
  await expect(dialog.getByLabel('Description')).toHaveValue('From elsewhere')
  await expect(dialog.getByText('Someone has just changed a field')).toBeVisible()
  await auditPage(portal, 'edit-endpoint')
  expect(Object.keys(await save())).toEqual(['url', 'headers'])
  await partner.api.post('/webhook/test')
  const headers = { authorization: `Basic ${btoa('school:pa55word')}`, 'x-token': 'new-token' }
  await expect.poll(() => receiver.requests).toMatchObject([{ path: '/hook/', headers }])

  await portal.getByRole('button', { name: 'Edit' }).click()
  await dialog.getByLabel('Keep sending the saved Basic').uncheck()
  expect(await save()).toEqual({ url: `${receiver.url}/` })

  await portal.getByRole('link', { name: 'Event catalog' }).click()
  await portal.getByRole('link', { name: 'add a sandbox endpoint' }).click()
  await expect(dialog.getByRole('radio', { name: 'Sandbox' })).toBeChecked()
  await dialog.getByRole('radio').first().check()
  await dialog.getByLabel('Endpoint URL').fill(` ${receiver.url.replace('localhost', 'LOCALHOST')}/`)
  await dialog.getByLabel('Endpoint URL').press('Enter')
  await expect(dialog.getByLabel('Use it anyway')).toBeFocused()
  await portal.keyboard.press('Space')
  await dialog.getByRole('button', { name: 'Add endpoint' }).dblclick()
  await expect(portal).toHaveURL(/\/endpoints\/ep_/)
  expect((await partner.api.get('/endpoints')).data).toHaveLength(2)

  await portal.getByRole('button', { name: 'Edit' }).click()
  await partner.api.delete(new URL(portal.url()).pathname)
  await expect(portal.getByText('This does not exist, or no longer does.')).toBeVisible()
  await expect(dialog).toBeHidden()
  await expect(portal.getByRole('main')).toBeFocused()
  await partner.api.delete(path)
  await portal.goto(`/deliveries/${(await partner.api.get('/deliveries')).data[0].id}`)
  await expect(portal.getByText('Deleted endpoint')).toBeVisible()
  await expect(portal.getByRole('button', { name: 'Resend' })).toBeHidden()
})

test('the first run and the audit log follow what is done elsewhere', async ({ portal, partner, receiver }) => {
  await partner.api.put('/webhook', { url: receiver.url })
  const audit = await portal.context().newPage()
  await audit.goto('/audit')
  await expect(audit.getByRole('table')).toBeVisible()
  await Promise.all([portal.waitForResponse('**/api/v1/deliveries?*'), portal.goto('/')])

  await partner.api.post('/webhook/test')
  await partner.api.post('/endpoints', { url: `${receiver.url}/elsewhere` })
  await expect(portal.getByText('Attempt 1')).toBeVisible()
  await expect(audit.getByText('/hook/elsewhere')).toBeVisible()
})

test('the alerts card leaves a list that changed elsewhere, and "Skip for now" is remembered', async ({
  portal,
  partner,
}) => {
  await partner.api.put('/alert-settings', { emails: ['a@school.test'], language: 'en' })
  await portal.goto('/settings')
  const form = portal.locator('form').filter({ has: portal.locator('textarea') })
  await form.getByRole('combobox').selectOption('ru')
  await partner.api.put('/alert-settings', { emails: ['b@school.test'] })
  await form.getByRole('button', { name: 'Save' }).click()
  await expect(form.getByRole('textbox')).toHaveValue('b@school.test')
  await expect
    .poll(() => partner.api.get('/alert-settings'))
    .toMatchObject({ emails: ['b@school.test'], language: 'ru' })

  await portal.goto('/')
  await portal.getByRole('button', { name: 'Skip for now' }).click()
  await portal.reload()
  await expect(portal.getByRole('heading', { level: 1 })).toHaveText('Overview')
  await expect(portal.getByText('No deliveries yet')).toBeVisible()
})
