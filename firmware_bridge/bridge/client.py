"""The bridge's two requests to the hall."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from ssl import SSLCertVerificationError
from typing import Any

import urllib3
from urllib3.exceptions import HTTPError

from firmware_bridge.bridge.errors import BridgeError, HallUnreachable
from firmware_bridge.bridge.spool import SpooledLine, write_durably
from firmware_bridge.codes import normalize_code

TIMEOUT_SECONDS = 10
_MAX_ANSWER = 100_000


def file_name(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:16]


class HallClient:
    """Calls the hall's API. It follows no redirect, so the token goes nowhere else."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        try:
            parts = urllib3.util.parse_url(url if "://" in url else f"http://{url}")
            self.url = f"{parts.scheme}://{parts.netloc}"
            pools = urllib3.PoolManager(timeout=TIMEOUT_SECONDS, retries=False)
            self._pool = pools.connection_from_url(self.url if parts.host else "")
        except HTTPError as error:
            raise BridgeError(f'"{url}" is not an address like http://192.168.1.5:8000.') from error

    def token_for(self, code: str, folder: Path) -> str:
        """Trade a code for a token. The token is saved, so the same command can be run again."""
        path = folder / f"{file_name(normalize_code(code))}.token"
        if not path.is_file():
            try:
                answer = self._post("pair", {"code": code}, expect="token")
            except HallUnreachable as error:
                raise BridgeError(f"{error} Check the address, and that it is running.") from error
            write_durably(path, answer["token"])
        return path.read_text(encoding="utf-8")

    def send(
        self, token: str, readings: Sequence[SpooledLine], *, connected: bool
    ) -> dict[str, Any]:
        body = {"readings": readings, "connected": connected}
        return self._post("readings", body, expect="stored", token=token)

    def _post(self, name: str, body: object, *, expect: str, token: str = "") -> dict[str, Any]:
        path, headers = f"/api/v1/counter/{name}/", {"Authorization": f"Bearer {token}"}
        try:
            with self._pool.request(
                "POST", path, json=body, headers=headers if token else {}, preload_content=False
            ) as response:
                answer = _object_in(response.read(_MAX_ANSWER))
        except HTTPError as error:
            if isinstance(cause := error.__cause__ or error.args[0], SSLCertVerificationError):
                problem = f"The certificate of {self.url} is not trusted: {cause.verify_message}."
                raise BridgeError(problem) from error
            raise HallUnreachable(f"The hall at {self.url} does not answer.") from error
        if response.status == 200 and expect in answer:
            return answer
        if response.status < 500 and "detail" in answer:
            raise BridgeError(str(answer["detail"]))
        # A proxy or a Wi-Fi login page may answer in the hall's place for a while.
        raise HallUnreachable(
            f"{self.url} answered {response.status} {response.reason}, unlike a hall."
        )


def _object_in(data: bytes) -> dict[str, Any]:
    try:
        answer = json.loads(data)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
