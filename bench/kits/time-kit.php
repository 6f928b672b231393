<?php

// Prints the milliseconds of each case, with the PHP kit and then with the plainest code that does the same.

$kit = __DIR__ . '/../../sdk/php/src';
require "$kit/functions.php";
spl_autoload_register(fn ($class) => require "$kit/" . basename(strtr($class, '\\', '/')) . '.php');

$work = json_decode(file_get_contents('work.json'), true);
$client = new WhiteboardStudio\Partner\Client();

function get(string $path): array
{
    static $socket;
    $socket ??= stream_socket_client(str_replace('https', 'tls', getenv('WB_API_URL')));
    fwrite($socket, "GET /api/v1$path HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " . getenv('WB_API_KEY') . "\r\n\r\n");
    preg_match('/content-length: (\d+)/i', stream_get_line($socket, 8192, "\r\n\r\n"), $length);
    return json_decode(stream_get_contents($socket, (int) $length[1]), true);
}

function plainFeed(): int
{
    for ($count = $after = 0; ($page = get("/events?limit=1000&after=$after"))['data']; $after = $page['next_after']) {
        $count += count($page['data']);
    }
    return $count;
}

function plainDeliveries(): int
{
    [$count, $cursor] = [0, ''];
    do {
        $page = get("/deliveries?limit=1000$cursor");
        $count += count($page['data']);
        $cursor = "&cursor={$page['next_cursor']}";
    } while ($page['next_cursor'] !== null);
    return $count;
}

function repeat(int $times, callable $call): callable
{
    return function () use ($times, $call): int {
        for ($done = 0; $times--;) {
            $done += (int) ($call() !== null);
        }
        return $done;
    };
}

function verifying(array $work, string $size): array
{
    ['secret' => $secret, 'now' => $now, $size => ['header' => $header, 'body' => $body, 'times' => $times]] = $work;
    $signature = substr($header, -64);
    return [
        repeat($times, fn () => whiteboard_parse_webhook($secret, $header, $body)),
        repeat($times, fn () => hash_hmac('sha256', "$now.$body", $secret) === $signature ? json_decode($body, true) : null),
    ];
}

$cases = [
    'small' => verifying($work, 'small'),
    'large' => verifying($work, 'large'),
    'calls' => [repeat($work['calls'], [$client, 'sourceIps']), repeat($work['calls'], fn () => get('/source-ips'))],
    'feed' => [fn () => iterator_count($client->events()), 'plainFeed'],
    'cursor' => [fn () => iterator_count($client->newEvents(hrtime(true) . '.cursor')), 'plainFeed'],
    'deliveries' => [fn () => iterator_count($client->deliveries()), 'plainDeliveries'],
];
foreach ($cases as $name => $sides) {
    for ($round = 0; $round < $work['rounds']; $round++) {
        foreach (array_combine(['kit', 'plain'], $sides) as $side => $run) {
            $start = hrtime(true);
            $done = $run();
            echo "$name $side $done ", (hrtime(true) - $start) / 1e6, "\n";
        }
    }
}
