<?php

declare(strict_types=1);

namespace WhiteboardStudio\Partner;

use RuntimeException;

/** @internal */
final class CursorFile
{
    /** The id stays text, which 32-bit PHP can hold too. */
    public static function read(string $file): string
    {
        $read = fn (): string => file_exists($file) ? file_get_contents($file) : '';
        if (!preg_match('/^(?:\xEF\xBB\xBF)?\s*(\d*)\s*$/', Warnings::throwAs('The cursor cannot be read', $read), $found)) {
            throw new RuntimeException("$file must hold the id of the last event that was handled, and nothing else.");
        }
        return $found[1] ?: '0';
    }

    public static function write(string $file, string $eventId): void
    {
        Warnings::throwAs('The cursor cannot be saved', function () use ($file, $eventId): void {
            // A crash leaves the old file or the new one, never half of either.
            $draft = $file . '.' . bin2hex(random_bytes(4));
            file_put_contents($draft, "$eventId\n");
            rename($draft, $file);
        });
    }
}
