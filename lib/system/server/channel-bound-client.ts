import pg from 'pg'

/** For `channel_binding=require`. The driver binds the channel when the server offers that, but cannot insist. */
export class ChannelBoundClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config)
    let proved = false
    // The rest of what has been read must not finish the connection.
    const refuse = () => {
      this.connection.emit('error', new Error('The server offers no channel binding'))
      this.connection.stream.destroy()
    }
    // These come before the driver's own listeners, so no password is sent.
    this.connection
      .on('authenticationCleartextPassword', refuse)
      .on('authenticationMD5Password', refuse)
      .on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
        if (!this.ssl || !mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse()
      })
      .on('authenticationSASLFinal', () => (proved = true))
      .on('authenticationOk', () => proved || refuse())
  }
}
