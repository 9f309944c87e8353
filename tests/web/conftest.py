import http.client
import json
import ssl
from contextlib import closing
from ipaddress import IPv4Address
from urllib.parse import urlencode, urlsplit

import pytest

from companion.web.server import server as server_module
from companion.web.server.certificate import certificate_for
from companion.web.server.link import Link
from companion.web.server.server import PhoneServer
from companion.web.server.server_host import ServerHost

LOOPBACK = "127.0.0.1"


class Phone:
    """Talks to the server as the page does, and trusts only the server's own certificate."""

    def __init__(self, url, certificate, name):
        self.url, self.name = urlsplit(url), name
        assert self.url.hostname == LOOPBACK, url
        self.context = ssl.create_default_context(cafile=certificate)

    def connect(self):
        return http.client.HTTPSConnection(self.url.netloc, timeout=60, context=self.context)

    def request(self, route, body=None, headers=None, **query):
        path = (
            route
            if route.startswith("/")
            else f"{self.url.path}{route}?{urlencode({'phone': self.name, **query})}"
        )
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def state(self):
        return json.loads(self.request("state").body)

    def act(self, action, *words, moment=None):
        moment = moment or (self.state()["game"] or {}).get("moment", "")
        return self.request("action", json.dumps({"action": action, "moment": moment, "words": words}))


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """Made once, because making a key is slow."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NESSIE_HOME", str(tmp_path_factory.mktemp("home")))
        return certificate_for(IPv4Address(LOOPBACK))


@pytest.fixture
def link():
    link = Link()
    with closing(ServerHost(link)):
        yield link


@pytest.fixture
def server(link, certificate, monkeypatch):
    monkeypatch.setattr(server_module, "certificate_for", lambda _: certificate)
    with closing(PhoneServer(link, LOOPBACK, 0)) as server:
        yield server


@pytest.fixture
def phone(server, certificate):
    return Phone(server.url, certificate, "first")


@pytest.fixture
def second_phone(server, certificate):
    return Phone(server.url, certificate, "second")
