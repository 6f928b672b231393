<?php

declare(strict_types=1);

namespace WhiteboardStudio\Partner;

use RuntimeException;

/** @internal */
final class Warnings
{
    /**
     * PHP's file functions fail by printing a warning and going on. Within $work they throw.
     *
     * @template Result
     * @param callable(): Result $work
     * @return Result
     */
    public static function throwAs(string $failure, callable $work)
    {
        set_error_handler(function (int $level, string $warning) use ($failure): bool {
            throw new RuntimeException("$failure: $warning");
        }, E_WARNING | E_NOTICE);
        try {
            return $work();
        } finally {
            restore_error_handler();
        }
    }
}
