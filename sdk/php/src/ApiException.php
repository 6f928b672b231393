<?php

declare(strict_types=1);

namespace WhiteboardStudio\Partner;

use RuntimeException;

/** The service answered with an error. The message names the field and the cause. */
final class ApiException extends RuntimeException
{
    public int $status;
    /** The API's stable `code`, such as `unauthorized`. */
    public string $errorCode;

    public function __construct(int $status, string $errorCode, string $message)
    {
        parent::__construct($message, $status);
        $this->status = $status;
        $this->errorCode = $errorCode;
    }
}
