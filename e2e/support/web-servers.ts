import { once } from 'node:events'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { dirname, join } from 'node:path'
import { testAuthority } from './certificates'
import { needs } from './needs'
import { unprivileged } from './postgres'
import { startProgram } from './programs'
import { temporaryFolder } from './service'
import { freePort, waitFor } from './wait'

type Files = Record<string, string>

/** Runs a server from a folder of its own, which holds the test certificate, until its port is open. */
async function startServer(port: number, filesIn: (folder: string) => Files, commandIn: (folder: string) => string[]) {
  const folder = temporaryFolder()
  const command = commandIn(folder)
  chmodSync(folder, 0o755)
  const { key, cert } = await testAuthority()
  const files = { 'key.pem': key, 'cert.pem': cert, ...filesIn(folder) }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)

  const program = startProgram(command, { cwd: folder })
  let ended = false
  void program.exited.finally(() => (ended = true))
  await waitFor(command[0]!, async () => {
    const socket = connect(port, '127.0.0.1')
    return ended || once(socket, 'connect').finally(() => socket.destroy())
  })
  if (ended) throw new Error(`${command[0]} did not start:\n${program.output}`)
  return {
    port,
    async stop() {
      await program.stop()
      rmSync(folder, { recursive: true })
    },
  }
}

interface NginxSetup {
  port?: number
  module?: string
  http?: string
  server: string
  files?: Files
}

/** nginx with TLS, and these directives in its `http` and `server` blocks. */
export async function startNginx({ port: given, module, http = '', server, files }: NginxSetup) {
  const port = given ?? (await freePort())
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  const config = `
    ${module ? `load_module ${module};` : ''}
    daemon off; master_process off; pid nginx.pid; error_log stderr;
    events {}
    http {
      access_log off; ${temporary.join(' ')} ${http}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${server} }
    }`
  return startServer(
    port,
    () => ({ ...files, 'nginx.conf': config }),
    (folder) => ['nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
  )
}

/** Apache with TLS, these modules besides, and these directives. */
export async function startApache(modules: string[], directives: string, files: Files) {
  const port = await freePort()
  const user = unprivileged()
  const load = (name: string) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`
  const config = (folder: string) => `
    ${['mpm_event', 'authz_core', 'ssl', ...modules].map(load).join('\n')}
    ${user ? `User #${user.uid}\nGroup #${user.gid}` : ''}
    ServerName localhost
    Listen 127.0.0.1:${port}
    PidFile apache.pid
    DefaultRuntimeDir ${folder}
    DocumentRoot ${folder}
    ErrorLog "|/bin/cat"
    SSLEngine on
    SSLCertificateFile cert.pem
    SSLCertificateKeyFile key.pem
    ${directives}`
  return startServer(
    port,
    (folder) => ({ ...files, 'apache.conf': config(folder) }),
    (folder) => ['apache2', '-d', folder, '-f', 'apache.conf', '-D', 'FOREGROUND'],
  )
}

/** Django over plain HTTP, from one module that holds both its settings and its routes. */
export async function startDjango(module: string) {
  const port = await freePort()
  return startServer(
    port,
    () => ({ 'school.py': module }),
    (folder) => [
      'django-admin',
      'runserver',
      `127.0.0.1:${port}`,
      '--noreload',
      '--settings=school',
      `--pythonpath=${folder}`,
    ],
  )
}

/** ModSecurity's directives that turn on the core rules, as Debian ships them. */
export const coreRules = () => `
  SecRuleEngine On
  SecStatusEngine Off
  SecRequestBodyAccess On
  SecRule REQUEST_HEADERS:Content-Type "application/json" "id:200001,phase:1,pass,nolog,ctl:requestBodyProcessor=JSON"
  Include /etc/modsecurity/crs/crs-setup.conf
  Include ${dirname(needs('modsecurity-crs'))}/*.conf
`
