import { rmSync } from 'node:fs'
import { addCookies } from '../people/with-mail'
import { auditInBothLanguages, expect, test } from '../support/browser'
import { startService, temporaryFolder } from '../support/service'
import { operatorCookie } from '../support/sign-in'
import { freePort } from '../support/wait'

test('the system page shows the instance without Inngest, a backlog, the backup and the jobs', async ({ page }) => {
  const BACKUP_DIR = temporaryFolder()
  const service = await startService({ env: { BACKUP_DIR, INNGEST_DEV: `http://127.0.0.1:${await freePort()}` } })
  try {
    const partner = await service.addPartner()
    const { id } = await partner.api.put('/webhook', { url: 'https://localhost:1/hook' })
    await partner.api.patch(`/endpoints/${id}`, { paused: true })
    await partner.publishMany(3)
    await expect
      .poll(() => service.platform.get('/platform/system'))
      .toMatchObject({ instances: [{ fallback: 'unreachable' }], backups: { last: { bytes: expect.any(Number) } } })

    await addCookies(page, service, await operatorCookie(service))
    await page.goto(`${service.url}/admin`)
    await page.getByRole('link', { name: 'System', exact: true }).click()
    await expect(page.getByText('Inngest does not answer')).toBeVisible()
    await expect(page.getByRole('row', { name: `Node ${process.versions.node}` })).toContainText('Without Inngest')
    await expect(page.locator('dt:text("Pending deliveries") + dd')).toHaveText('3')
    await expect(page.locator('dt:text("Size") + dd')).toHaveText(/^[\d.]+ MB$/)
    await expect(page.locator('dt:text("Last backup") + dd')).toContainText(BACKUP_DIR)
    await expect(page.getByRole('row', { name: 'heartbeat' })).toContainText('Done')
    await auditInBothLanguages(page, `${service.url}/admin/system`)
  } finally {
    await page.close()
    await service.remove()
    rmSync(BACKUP_DIR, { recursive: true })
  }
})
