// The script of the thread from which the server sends.
import { serveSender } from '@/lib/webhooks/egress/sender-thread'

serveSender()
