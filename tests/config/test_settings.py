import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from ifaddr import IP, Adapter

from hall.bootstrap import ROOT
from server.welcome import lan_addresses, welcome_text


@pytest.fixture
def settings_with(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "config/settings.py"))

    return read


def test_blank_variables_give_a_shops_laptop(settings_with):
    found = settings_with(DATABASE_URL="", REDIS_URL=" ", MYTHHALL_URL="")
    assert found["EMBEDDED_DATABASE"]
    assert found["CELERY_BROKER_URL"].startswith("embedded:")
    assert "*" in found["ALLOWED_HOSTS"]
    assert "SESSION_COOKIE_SECURE" not in found


def test_a_public_address_narrows_the_hosts_and_secures_the_cookies(settings_with):
    found = settings_with(
        MYTHHALL_URL="https://Hall.example/", EMAIL_URL="smtp+tls://hall:p%40ss@mail.example:587"
    )
    assert set(found["ALLOWED_HOSTS"]) == {"hall.example", "localhost", "127.0.0.1"}
    assert found["SESSION_COOKIE_SECURE"]
    assert found["SENDS_EMAIL"]
    assert (found["EMAIL_HOST_PASSWORD"], found["EMAIL_USE_TLS"]) == ("p@ss", True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://hall:hunter2@db.example/hall"),
        ("DATABASE_URL", "postgres://hall:hunter2/x@db.example/hall"),
        ("REDIS_URL", "cache.example:6379"),
        ("MYTHHALL_URL", "hall.example"),
        ("MYTHHALL_URL", "https://shop.example/hall"),
        ("MYTHHALL_TIME_ZONE", "Mars/Olympus"),
        ("MYTHHALL_WEB_PROCESSES", "0"),
        ("MYTHHALL_HEAVY_PROCESSES", "two"),
        ("MYTHHALL_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_variable_is_named_and_its_password_is_not(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be") as refusal:
        settings_with(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_data_folder_that_cannot_be_made_is_named(settings_with, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ImproperlyConfigured, match="Set MYTHHALL_DATA"):
        settings_with(MYTHHALL_DATA=str(tmp_path / "file"))


def test_phones_are_sent_to_the_shops_network_first():
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only": "192.168.56.1",
        "eth0": "10.0.0.4",
        "wlan0": "192.168.1.23",
        "bt0": ("fe80::1", 0, 2),
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    assert lan_addresses(adapters) == ["192.168.1.23", "10.0.0.4", "192.168.56.1", "172.17.0.1"]


def test_a_qr_code_is_shown_only_for_phones():
    assert "▄" in welcome_text("http://127.0.0.1:8000", ["http://192.168.1.23:8000"], None)
    assert "▄" not in welcome_text("http://127.0.0.1:8000", None, None)
