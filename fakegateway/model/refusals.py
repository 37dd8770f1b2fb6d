"""The ways in which a request ends badly, before each platform puts them in its own words."""

from fakegateway.core.jsjson import Json
from fakegateway.scenario.turns import ScriptedError

STATUS_OF = {
    "INVALID_REQUEST": 400,
    "UNAUTHORIZED": 401,
    "INSUFFICIENT_BALANCE": 402,
    "APP_BUDGET_EXHAUSTED": 402,
    "MODEL_REQUIRES_PAID_PLAN": 403,
    "MODEL_NOT_FOUND": 404,
    "UPSTREAM_ERROR": 502,
    "NO_AVAILABLE_PROVIDER": 503,
    "context_length_exceeded": 400,
    "invalid_api_key": 401,
    "model_not_found": 404,
    "insufficient_quota": 429,
    "rate_limit_exceeded": 429,
}
_TYPE_OF = {
    401: "authentication_error",
    402: "insufficient_quota",
    403: "permission_error",
    429: "rate_limit_error",
}


class RefusalError(Exception):
    """An error that the gateway or its upstream reports. Status 0 never reached either."""

    def __init__(
        self, code: str, message: str, status: int | None = None, param: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = STATUS_OF.get(code, 502) if status is None else status
        self.param = param

    @property
    def body(self) -> Json:
        """OpenAI's error body."""
        usual = "server_error" if self.status >= 500 else "invalid_request_error"
        kind = self.code if self.code == "insufficient_quota" else _TYPE_OF.get(self.status, usual)
        error = {"message": str(self), "type": kind, "param": self.param, "code": self.code or None}
        return {"error": error}


class ErrorIn200(RefusalError):  # noqa: N818 (named after its fault)
    """An error body sent under a success status."""


class DisconnectedError(Exception):
    """The reply stopped short with no message. A `clean` end closes the body properly."""

    def __init__(self, clean: bool = False) -> None:
        super().__init__("The connection closed before the reply was complete.")
        self.clean = clean


def invalid(param: str, problem: str) -> RefusalError:
    return RefusalError("INVALID_REQUEST", f"'{param}' {problem}", param=param)


def scripted(error: ScriptedError) -> RefusalError:
    if error.status == 0 or error.code == "":
        return RefusalError("", error.message or "Network request failed.", 0)
    code = error.code or "UPSTREAM_ERROR"
    return RefusalError(code, error.message or f"The request failed: {code}.", error.status)
