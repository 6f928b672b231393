'use client'

import { createContext, type ReactNode, use } from 'react'
import { may, type Permission, type Role } from '@/lib/contract/permissions'

/** The reader's role on this page. It only decides what is offered: the API decides what is done. */
export const RoleContext = createContext<Role | null>(null)

export const useMay = (permission: Permission) => may(use(RoleContext), permission)

export function Can({ permission, children }: { permission: Permission; children: ReactNode }) {
  return useMay(permission) && children
}
