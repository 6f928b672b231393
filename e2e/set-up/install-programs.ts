import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { CONDA_PREFIX, describeProgram, findProgram, programNames, type ProgramName } from './needed-programs'

const succeeds = (script: string, stdio: 'inherit' | 'ignore' = 'ignore') =>
  spawnSync('sh', ['-c', script], { stdio, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }).status === 0

const asRoot = process.getuid?.() === 0
const isInstalled = (name: string) => succeeds(`dpkg-query -W -f '\${db:Status-Status}' ${name} | grep -qx installed`)

function commandsFor(names: ProgramName[]) {
  const programs = names.map(describeProgram)
  const apt = programs.flatMap(({ apt = [] }) => apt).filter((name) => !isInstalled(name))
  const conda = programs.flatMap(({ conda }) => conda ?? [])
  const install = `${asRoot ? '' : 'sudo '}sh '${join(import.meta.dirname, 'install-packages.sh')}'`
  return {
    apt: apt.length ? `${install} ${apt.join(' ')}` : '',
    conda: conda.length ? `micromamba create -y -q -p '${CONDA_PREFIX}' -c conda-forge ${conda.join(' ')}` : '',
  }
}

const findMissing = () => programNames.filter((name) => !findProgram(name))

/** Installs what this user can, and returns what is still missing. */
export function installPrograms() {
  const { apt, conda } = commandsFor(findMissing())
  const possible = [asRoot && succeeds('command -v apt-get') && apt, succeeds('command -v micromamba') && conda]
  for (const command of possible) {
    if (!command) continue
    console.error(`Installing what the tests need: ${command}`)
    succeeds(command, 'inherit')
  }
  return findMissing()
}

/** Tells a person how to get these programs. */
export function adviseOn(names: ProgramName[]) {
  const command = Object.values(commandsFor(names)).filter(Boolean).join(' && ')
  const notes = names.flatMap((name) => {
    const { also } = describeProgram(name)
    return also ? `${name} needs ${also}.` : []
  })
  return [...notes, ...(command ? [`On Debian, this adds what is missing:\n\n  ${command}\n`] : [])].join('\n')
}
