"""The bridge's two requests to the hall."""

import hashlib
import json
from collections.abc import Sequence
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from ssl import SSLCertVerificationError
from typing import Any
from urllib.parse import urlsplit

from firmware_bridge.bridge.errors import BridgeError, HallAway
from firmware_bridge.bridge.spool import Sent, write_durably
from firmware_bridge.codes import normal_code

TIMEOUT_SECONDS = 10
_MAX_ANSWER = 100_000
_CONNECTIONS: dict[str, type[HTTPConnection]] = {"http": HTTPConnection, "https": HTTPSConnection}


def file_name(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16]


class Client:
    """Keeps one connection open, and follows no redirect, so the token goes nowhere else."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            kind = _CONNECTIONS[parts.scheme]
            host = (parts.hostname or " ").encode("idna").decode()
            self._connection = kind(host, parts.port or kind.default_port, timeout=TIMEOUT_SECONDS)
        except (ValueError, KeyError, HTTPException) as error:
            raise BridgeError(f'"{url}" is no address like http://192.168.1.5:8000.') from error
        self.url = f"{parts.scheme}://{parts.netloc}"

    def token_for(self, code: str, folder: Path) -> str:
        """A code works once, so its token is kept, and the same command can be run again."""
        path = folder / f"{file_name(normal_code(code))}.token"
        if not path.is_file():
            try:
                answer = self._post("pair", {"code": code}, expect="token")
            except HallAway as error:
                raise BridgeError(f"{error} Check the address, and that it is running.") from error
            write_durably(path, answer["token"])
        return path.read_text(encoding="utf-8")

    def send(self, token: str, readings: Sequence[Sent], *, connected: bool) -> dict[str, Any]:
        body = {"readings": readings, "connected": connected}
        return self._post("readings", body, expect="stored", token=token)

    def close(self) -> None:
        self._connection.close()

    def _post(self, name: str, body: object, *, expect: str, token: str = "") -> dict[str, Any]:
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        try:
            path = f"/api/v1/counter/{name}/"
            self._connection.request("POST", path, json.dumps(body).encode(), headers)
            response = self._connection.getresponse()
            answer = _object_in(response.read(_MAX_ANSWER))
        except SSLCertVerificationError as error:
            problem = f"The certificate of {self.url} is not trusted: {error.verify_message}."
            raise BridgeError(problem) from error
        except (OSError, HTTPException) as error:
            self.close()
            raise HallAway(f"The hall at {self.url} does not answer.") from error
        if response.status == HTTPStatus.OK and expect in answer:
            return answer
        self.close()
        said = f"{response.status} {response.reason}"
        if response.status < HTTPStatus.INTERNAL_SERVER_ERROR and "detail" in answer:
            raise BridgeError(str(answer["detail"]))
        # A proxy or a Wi-Fi login page may answer in the hall's place for a while.
        raise HallAway(f"{self.url} answered {said}, and not as a hall does.")


def _object_in(data: bytes) -> dict[str, Any]:
    try:
        answer = json.loads(data)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
