"""The self-signed certificate without which a browser gives a page no camera."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.web.server.pairing import private_file, write_private

KEY_BITS = 2048
"""The least that iOS takes."""

LIFETIME = timedelta(days=820)
"""iOS takes at most 825 days."""

MARGIN = timedelta(days=2)
"""For a phone whose clock is wrong, and so that no certificate runs out during a game."""


def certificate_for(address: IPv4Address) -> Path:
    """A file with key and certificate. It is kept, so that the browser's warning does not come again."""
    path = private_file(f"{address}.pem")
    if not _is_usable(path):
        write_private(path, _make(address))
    return path


def _is_usable(path: Path) -> bool:
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        return certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - MARGIN
    return False


def _make(address: IPv4Address) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Nessie Companion")])
    start = datetime.now(UTC) - MARGIN
    hosts = x509.SubjectAlternativeName([x509.IPAddress(address), x509.DNSName("localhost")])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + LIFETIME
        )
        .add_extension(hosts, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key_text = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + key_text
