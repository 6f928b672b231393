import { serveDownload } from '@/lib/portal/snippets/serve-download'

export async function GET(_request: Request, { params }: { params: Promise<{ file: string }> }) {
  return serveDownload((await params).file)
}
