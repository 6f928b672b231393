/** Each cause in English, as the portal's messages are written: `{name}` is a fact, and `<code>` marks code. */
export const advice = {
  unknownName: {
    cause: 'The host name is not in DNS',
    fix: 'Check its spelling, that the domain has not expired, and that it has a public A or AAAA record.',
  },
  dnsFailure: {
    cause: 'DNS did not answer for this host',
    fix: 'This often passes by itself. If it lasts, check the domain’s name servers and its DNSSEC records.',
  },
  privateAddress: {
    cause: 'The host leads to a private address',
    fix: 'We do not connect to <code>{ip}</code>. Every A and AAAA record of the name must be public. To get events on your own computer, use <code>whiteboard listen</code>.',
  },
  certificateExpired: {
    cause: 'The certificate has expired',
    fix: 'Renew it, for instance with <code>certbot renew</code>, and reload the web server so that it serves the new one.',
  },
  incompleteChain: {
    cause: 'The intermediate certificate is missing',
    fix: 'A browser finds it by itself, so the site may look fine. Serve the whole chain from a public authority: in nginx, point <code>ssl_certificate</code> at <code>fullchain.pem</code>, not <code>cert.pem</code>.',
  },
  unknownIssuer: {
    cause: 'The intermediate certificate is missing, or its authority is unknown to us',
    fix: 'The server sent only its own certificate, issued by <code>{issuer}</code>. A browser finds the rest by itself, so the site may look fine. Serve the whole chain: in nginx, point <code>ssl_certificate</code> at <code>fullchain.pem</code>, not <code>cert.pem</code>. If that authority is not a public one, ask this service’s operator to trust it.',
  },
  unknownAuthority: {
    cause: 'The certificate is from an authority that we do not trust',
    fix: 'Its chain ends in <code>{issuer}</code>, which is not in our list of roots. Get a certificate from a public authority such as Let’s Encrypt, or ask this service’s operator to trust that one with <code>EGRESS_CA_CERTS</code>.',
  },
  untrustedCertificate: {
    cause: 'The certificate is not one that we trust',
    fix: 'It is self-signed, or its authority is not in the public root lists. Get one from a public authority such as Let’s Encrypt, and serve its whole chain.',
  },
  certificateForAnotherHost: {
    cause: 'The certificate is for another host',
    fix: 'Issue one that names this exact host, minding <code>www</code>, or change the URL to a name that it covers.',
  },
  handshake: {
    cause: 'The TLS handshake failed',
    fix: 'It ended with <code>{error_code}</code>, and no request was sent. Check that this port serves HTTPS and not plain HTTP, with TLS 1.2 or later and a valid certificate.',
  },
  handshakeStalled: {
    cause: 'The TLS handshake did not finish in time',
    fix: 'The port took our connection and then fell silent, so no request was sent and your handler did not run. Check what ends TLS on this port, and any firewall or traffic filter in front of it.',
  },
  handshakeCut: {
    cause: 'The connection was cut during the TLS handshake',
    fix: 'No request was sent, and your handler did not run. Check that the server has a certificate for this host name, and that no firewall or traffic filter resets our connections.',
  },
  clientCertificate: {
    cause: 'The server asks for a client certificate',
    fix: 'We have none. Stop asking for one at this URL: the signature proves who is calling, and you can add a secret header in the endpoint’s settings.',
  },
  http2Only: {
    cause: 'The server speaks only HTTP/2',
    fix: 'We send HTTP/1.1. Allow that too (in Node, <code>allowHTTP1: true</code>), or put a proxy in front that takes both.',
  },
  refused: {
    cause: 'Nothing is listening on that port',
    fix: 'The server refused the connection (<code>ECONNREFUSED</code>). Start it, and check the port in the URL.',
  },
  requestUnsent: {
    cause: 'The connection failed while we were sending the request',
    fix: 'The server did not take all of it. Look in the log of the web server or proxy at that time.',
  },
  dropped: {
    cause: 'The request was sent, and the connection ended with no answer',
    fix: 'Look in the logs of your handler and of the proxy in front of it at that time.',
  },
  notHttp: {
    cause: 'The answer was not HTTP',
    fix: 'Reading it failed with <code>{error_code}</code>. Check that the port in the URL is your web server’s.',
  },
  noAnswer: {
    cause: 'No answer came',
    fix: 'The attempt ended with <code>{error_code}</code>, and we have no record of its stage. Send it again to see where it stops.',
  },
  unreachable: {
    cause: 'We could not connect to the server',
    fix: 'Check that it is up, that DNS points at it, and that no firewall or country filter drops our connections.',
  },
  slowHandler: {
    cause: 'Your server took too long to answer',
    fix: 'Store the event, answer 204 at once, and do the work in a background queue. The handler may still have finished, so drop repeats by <code>id</code>.',
  },
  redirect: {
    cause: 'The URL redirects, and we do not follow redirects',
    fix: 'It points to <code>{location}</code>. If your handler is there, make that the endpoint’s URL.',
  },
  trailingSlash: {
    cause: 'The URL redirects because of a trailing slash',
    fix: 'We do not follow redirects. Change the endpoint’s URL to <code>{location}</code>.',
  },
  insecureRedirect: {
    cause: 'The URL redirects away from HTTPS',
    fix: 'It points to <code>{location}</code>, and we send only over HTTPS. Stop this redirect. If a proxy ends TLS for your application, have it pass <code>X-Forwarded-Proto</code>.',
  },
  cookieRedirect: {
    cause: 'The URL sets a cookie and redirects to itself',
    fix: 'That is a test for a browser: we keep no cookies and follow no redirects. Stop this redirect for the webhook’s path, in your bot protection or your hosting’s settings.',
  },
  redirectLoop: {
    cause: 'The URL redirects to itself',
    fix: 'Stop this redirect. If it is meant to force HTTPS behind a proxy, have the proxy pass <code>X-Forwarded-Proto</code> and the application trust it (in Django, <code>SECURE_PROXY_SSL_HEADER</code>).',
  },
  redirectElsewhere: {
    cause: 'The URL redirects to another page',
    fix: 'The {status} points to <code>{location}</code>, and we do not follow redirects. Stop this redirect, so that your handler answers 204 itself.',
  },
  loginRedirect: {
    cause: 'The URL redirects to a sign-in page',
    fix: 'It points to <code>{location}</code>. Take this route out from behind sign-in: the signature already proves who is calling.',
  },
  djangoCsrf: {
    cause: 'CSRF protection refused the request',
    fix: 'A webhook has no CSRF token, and its signature does that job. Exempt this route: in Django, put <code>@csrf_exempt</code> on the view.',
  },
  laravelCsrf: {
    cause: 'Laravel’s CSRF protection refused the request',
    fix: 'Move the route to <code>routes/api.php</code>, or add its path to the CSRF middleware’s exceptions.',
  },
  allowedHosts: {
    cause: 'Django does not seem to know this host',
    fix: 'Add the host to <code>ALLOWED_HOSTS</code>, and see that your proxy passes the <code>Host</code> header on.',
  },
  botProtection: {
    cause: 'Bot protection stopped the request',
    fix: 'It never reached your handler. Add a rule to your firewall or CDN that lets POST requests to this path through with no challenge.',
  },
  wallAccepted: {
    cause: 'Bot protection answered {status} in your handler’s place',
    fix: 'The answer is a cookie or script test for a browser. Any 2xx counts as delivered, so such events are not retried. Turn the test off for this path, in your CDN’s or hosting’s settings, then resend them.',
  },
  webServerRule: {
    cause: 'The web server or its firewall refused the request',
    fix: 'The {status} is the web server’s own page. Its error log names the cause: a ModSecurity rule, an address list or a file’s permissions. Let POST requests to this path through.',
  },
  passwordWall: {
    cause: 'The server asks for a user and password',
    fix: 'Ours are missing or wrong. Put them in the endpoint’s URL, as <code>https://user:password@host/path</code>, or lift the password from this path.',
  },
  otherCredentials: {
    cause: 'The server asks for credentials',
    fix: 'For a fixed token, add an <code>Authorization</code> header in the endpoint’s settings, or correct the one that is there. We answer no challenge such as Digest or NTLM: lift it from this path.',
  },
  signature: {
    cause: 'Your server refused the signature with {status}',
    fix: 'Use this endpoint’s whole secret, with its prefix. Verify the raw body, before any JSON parsing (in Express, <code>express.raw</code>). Check that your server’s clock is right to within 5 minutes.',
  },
  unexplained: {
    cause: 'Your server refused the request with {status}',
    fix: 'We found no reason in its answer. Look in the logs of your handler and web server at that time. If the handler has a reason, have it answer with that in the body.',
  },
  notFound: {
    cause: 'There is no handler at this path',
    fix: 'Compare the URL with your route, trailing slash included. See that the route takes POST and has been deployed.',
  },
  wrongMethod: {
    cause: 'The route does not take POST',
    fix: 'Every event is a POST request. Allow that method on this path.',
  },
  rateLimited: {
    cause: 'Your server is limiting our requests',
    fix: 'We slow down to the pace that it takes, and honour <code>Retry-After</code> for up to an hour. To get events sooner, raise the rate limit for this path.',
  },
  nginxLimit: {
    cause: 'nginx turned the request away with 503',
    fix: 'It answers so over a <code>limit_req</code> or <code>limit_conn</code>, and on a maintenance rule. For a limit, set <code>limit_req_status 429</code> or <code>limit_conn_status 429</code>, and we will slow down to its pace.',
  },
  appDown: {
    cause: 'The application behind your web server is not answering',
    fix: 'A {status} usually comes from a proxy while the application is stopped, restarting or overloaded. Check that it is running.',
  },
  serverError: {
    cause: 'Your server failed with {status}',
    fix: 'Look in its error log at that time.',
  },
  serverErrorOnSample: {
    cause: 'Your server failed with {status}',
    fix: 'Look in its error log. This event is made up, so its <code>id</code> is negative, which an unsigned column would refuse.',
  },
  otherStatus: {
    cause: 'Your server answered {status}',
    fix: 'Only 2xx counts as delivered. Answer 204 once the event is stored, also for a repeat or a type that you do not use.',
  },
}

export type Cause = keyof typeof advice

/** Advice in any language, as plain text. */
export function plainAdvice({ cause, fix }: (typeof advice)[Cause], values: Record<string, string | number>) {
  return `${cause}. ${fix}`.replace(/<\/?code>|\{(\w+)\}/g, (_, name?: string) => (name ? String(values[name]) : ''))
}
