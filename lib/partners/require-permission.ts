import { may, rolesWith, type Permission, type Role } from '@/lib/contract/permissions'
import { Problem } from '@/lib/contract/problem'

export function requirePermission(role: Role | null, permission: Permission) {
  if (may(role, permission)) return
  const needed = rolesWith(permission).join(', ')
  throw new Problem('forbidden', `Your role is ${role ?? 'gone'}, and this needs one of: ${needed}.`)
}
