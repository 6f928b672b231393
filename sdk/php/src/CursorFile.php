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
            // One small write covers all of the old text, so a crash leaves either id. To empty or replace the file
            // would make the file system flush it, which takes ten times as long as fetching the event.
            $cursor = fopen($file, 'cb');
            // As wide as any id, in case another process writes a longer one meanwhile.
            fwrite($cursor, str_pad($eventId, max(fstat($cursor)['size'] - 1, 19)) . "\n");
            fclose($cursor);
        });
    }
}
