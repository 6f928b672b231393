import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Workplace } from '../sdk/workplace'
import { createDatabase, query } from '../support/postgres'
import { pythonTools } from '../support/python'
import { root } from '../support/service'

// SQLite's integers have no width of their own.
const SQLITE_TABLE =
  'CREATE TABLE IF NOT EXISTS events (id INT UNIQUE CHECK (id BETWEEN -2147483648 AND 2147483647), body TEXT)'

const EXPRESS = `
import { parseWebhook } from '@whiteboard-studio/partner'
import express from 'express'
import pg from 'pg'

const pool = new pg.Pool({ connectionString: process.env.SCHOOL_DATABASE })
express()
  .post('/hook', express.raw({ type: 'application/json' }), async (req, res) => {
    const event = parseWebhook({ secret: process.env.WB_WEBHOOK_SECRET, header: req.get('X-Whiteboard-Signature'), body: req.body })
    if (!event) return res.sendStatus(400)
    await pool.query('INSERT INTO events VALUES ($1, $2) ON CONFLICT DO NOTHING', [event.id, String(req.body)])
    res.sendStatus(204)
  })
  .get('/stored', async (req, res) => res.json((await pool.query('SELECT body FROM events')).rows.map(({ body }) => body)))
  .listen(process.env.PORT, '127.0.0.1')`

const DJANGO = `
import os
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import connection
from django.http import HttpResponse, JsonResponse
from django.urls import path
from whiteboard_partner import parse_webhook

settings.configure(SECRET_KEY="x", ALLOWED_HOSTS=["*"], ROOT_URLCONF=__name__,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "django.sqlite3"}})

def hook(request):
    event = parse_webhook(os.environ["WB_WEBHOOK_SECRET"], request.headers.get("X-Whiteboard-Signature"), request.body)
    if event is None:
        return HttpResponse(status=400)
    connection.cursor().execute("INSERT INTO events VALUES (%s, %s) ON CONFLICT DO NOTHING", [event["id"], request.body.decode()])
    return HttpResponse(status=204)

def stored(request):
    return JsonResponse([body for (body,) in connection.cursor().execute("SELECT body FROM events")], safe=False)

urlpatterns = [path("hook", hook), path("stored", stored)]
connection.cursor().execute("${SQLITE_TABLE}")
execute_from_command_line(["school", "runserver", "--noreload", "127.0.0.1:" + os.environ["PORT"]])`

// With parse_str, as schools have it.
const PHP = `<?php
$db = new PDO('sqlite:php.sqlite3');
$db->exec('${SQLITE_TABLE}');
if ($_SERVER['REQUEST_URI'] === '/stored') exit(json_encode($db->query('SELECT body FROM events')->fetchAll(PDO::FETCH_COLUMN)));

http_response_code(400);
$body = file_get_contents('php://input');
parse_str(strtr($_SERVER['HTTP_X_WHITEBOARD_SIGNATURE'] ?? '', ',', '&'), $given);
$time = (int) ($given['t'] ?? 0);
if (abs(time() - $time) > 300 || !hash_equals(hash_hmac('sha256', "$time.$body", getenv('WB_WEBHOOK_SECRET')), $given['v1'] ?? '')) exit;

http_response_code(500);
$db->prepare('INSERT INTO events VALUES (?, ?) ON CONFLICT DO NOTHING')->execute([json_decode($body)->id, $body]);
http_response_code(204);`

/**
 * Receivers as schools run them today: each takes POST /hook, drops repeats by a 32-bit id column, and lists what it
 * has kept at /stored. Gives each one's command for a port, and their environment.
 */
export async function deployReceivers(workplace: Workplace, serviceUrl: string) {
  const files = { 'school.mjs': EXPRESS, 'school.py': DJANGO, 'school.php': PHP }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(workplace.folder, name), text)
  await workplace.installNodePackage(serviceUrl)
  workplace.lendExpress()
  symlinkSync(join(root, 'node_modules/pg'), join(workplace.folder, 'node_modules/pg'))
  const database = await createDatabase()
  await query(database, 'CREATE TABLE events (id integer PRIMARY KEY, body text)')
  const python = join(await pythonTools(), 'python')
  return {
    env: { SCHOOL_DATABASE: database, PYTHONPATH: join(root, 'sdk/python'), PYTHONDONTWRITEBYTECODE: '1' },
    commands: {
      express: () => ['node', 'school.mjs'],
      django: () => [python, 'school.py'],
      php: (port: number) => ['php', '-S', `127.0.0.1:${port}`, 'school.php'],
    },
  }
}
