<?php

declare(strict_types=1);

namespace WhiteboardStudio\Partner;

use DateTimeInterface;
use InvalidArgumentException;
use RuntimeException;

/** @internal */
final class Connection
{
    private const TIMEOUT_SECONDS = 90;
    private const RATE_LIMIT_RETRIES = 3;

    private string $root;
    private string $key;

    public function __construct(?string $baseUrl, ?string $apiKey)
    {
        // Laravel's and Symfony's .env files fill $_SERVER, and not always getenv().
        $url = trim($baseUrl ?? $_SERVER['WB_API_URL'] ?? (string) getenv('WB_API_URL'));
        $this->key = trim($apiKey ?? $_SERVER['WB_API_KEY'] ?? (string) getenv('WB_API_KEY'));
        if (!preg_match('~^https?://[^/\s]\S*$~i', $url)) {
            throw new InvalidArgumentException("Set WB_API_URL to the service's address, starting with https:// or http://.");
        }
        if (!preg_match('/^[!-~]+$/', $this->key)) {
            throw new InvalidArgumentException('Set WB_API_KEY to an API key from the portal.');
        }
        $this->root = preg_replace('~(/api/v1)?/*$~', '', $url) . '/api/v1';
    }

    /**
     * @param array<string, mixed> $query
     * @return array<string, mixed>
     */
    public function getJson(string $path, array $query = []): array
    {
        return self::decode($this->call('GET', $path, $query, 'json'));
    }

    /** @return array<string, mixed> */
    public function post(string $path): array
    {
        return self::decode($this->call('POST', $path, [], 'json'));
    }

    /** @return array<string, mixed> */
    private static function decode(string $json): array
    {
        // On 32-bit PHP a large id would become a float, and a cursor made from it would be wrong.
        return json_decode($json, true, 512, JSON_THROW_ON_ERROR | JSON_BIGINT_AS_STRING);
    }

    /** @param array<string, mixed> $query */
    public function call(string $method, string $path, array $query, string $expectedType): string
    {
        $spell = fn ($value) => $value instanceof DateTimeInterface ? $value->format(DATE_RFC3339_EXTENDED) : $value;
        $url = $this->root . $path . '?' . http_build_query(array_map($spell, $query), '', '&');
        for ($retries = 0;; $retries++) {
            [$status, $headers, $body] = $this->send($method, $url);
            if ($status !== 429 || $retries === self::RATE_LIMIT_RETRIES) {
                break;
            }
            sleep(min(max((int) ($headers['retry-after'] ?? 1), 1), 60));
        }

        $type = $headers['content-type'] ?? '';
        if ($status === 200 && strpos($type, $expectedType) !== false) {
            return $body;
        }
        if (strpos($type, 'problem+json') !== false) {
            $problem = json_decode($body, true, 512, JSON_THROW_ON_ERROR);
            throw new ApiException($status, $problem['code'], $problem['detail']);
        }
        $message = "$this->root$path answered $status, but not as the API does. Is that the service's address?";
        throw new ApiException($status, 'unexpected_answer', $message);
    }

    /** @return array{int, array<string, string>, string} */
    private function send(string $method, string $url): array
    {
        $context = stream_context_create(['http' => [
            'method' => $method,
            'header' => "Authorization: Bearer $this->key\r\nConnection: close",
            'user_agent' => 'whiteboard-partner-php',
            'protocol_version' => 1.1,
            'timeout' => self::TIMEOUT_SECONDS,
            'ignore_errors' => true,
            // PHP would hand the key to wherever a redirect points.
            'follow_location' => 0,
            // PHP's own decoding passes a file that was cut off for a whole one.
            'auto_decode' => false,
        ]]);
        [$lines, $body] = Warnings::throwAs("$this->root cannot be reached", function () use ($url, $context): array {
            $stream = fopen($url, 'rb', false, $context);
            return [stream_get_meta_data($stream)['wrapper_data'], stream_get_contents($stream)];
        });

        $status = (int) explode(' ', array_shift($lines))[1];
        $headers = [];
        foreach ($lines as $line) {
            [$name, $value] = explode(':', "$line:", 2);
            $headers[strtolower($name)] = trim($value, " \t:");
        }
        $chunked = strtolower($headers['transfer-encoding'] ?? '') === 'chunked';
        if ($chunked ? !preg_match('/(^|\r\n)0\r\n\r\n$/D', $body) : strlen($body) < (int) ($headers['content-length'] ?? 0)) {
            throw new RuntimeException("The answer of $this->root was cut off. Try again.");
        }
        return [$status, $headers, $chunked ? self::joinChunks($body) : $body];
    }

    private static function joinChunks(string $body): string
    {
        $stream = fopen('php://temp', 'w+b');
        fwrite($stream, $body);
        rewind($stream);
        stream_filter_append($stream, 'dechunk', STREAM_FILTER_READ);
        return stream_get_contents($stream);
    }
}
